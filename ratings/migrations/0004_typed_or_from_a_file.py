from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0003_rounds")]

    operations = [
        migrations.AlterModelOptions("match", {"ordering": ["-day", "-place", "-id"]}),
        migrations.AddField(
            "match",
            "typed",
            models.BooleanField(
                default=True, help_text="A coach recorded it, whether or not a file has it too."
            ),
        ),
        migrations.AddField(
            "match",
            "place",
            models.CharField(
                blank=True,
                help_text="If a file has it: text that sorts the day's games by round.",
                max_length=100,
            ),
        ),
    ]

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_submissions"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="coach_may_reset",
            field=models.BooleanField(
                default=False,
                editable=False,
                help_text="A child with a password lets `managed_by` replace it by a code.",
            ),
        ),
    ]

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("openings", "0006_repairs_of_mistakes_only")]

    operations = [
        migrations.AddField(
            model_name="opponentgames",
            name="contact",
            field=models.CharField(blank=True, help_text="The asker's, to give to the site.", max_length=200),
        ),
        migrations.AddField(
            model_name="opponentgames",
            name="data",
            field=models.BinaryField(
                default=b"", help_text="A large file as it was uploaded, until a job reads it."
            ),
        ),
        migrations.AddField(
            model_name="opponentgames",
            name="cut_short",
            field=models.BooleanField(default=False, help_text="The file held more games than were read."),
        ),
        migrations.CreateModel(
            name="WaitingLines",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="waiting_lines",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("white", models.BooleanField()),
                ("text", models.TextField(blank=True, help_text="Empty once it has been read.")),
                ("outcome", models.TextField(blank=True, help_text="What came of it, in words.")),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("player", "white"), name="one_file_a_colour")
                ],
            },
        ),
    ]

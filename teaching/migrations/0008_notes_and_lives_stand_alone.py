from django.conf import settings
from django.db import migrations, models

USER = settings.AUTH_USER_MODEL


class Migration(migrations.Migration):
    dependencies = [("teaching", "0007_files_alone")]

    operations = [
        migrations.CreateModel(
            name="WaitingStudy",
            fields=[
                (
                    "lesson",
                    models.OneToOneField(
                        "teaching.lesson",
                        models.CASCADE,
                        primary_key=True,
                        related_name="waiting_study",
                        serialize=False,
                    ),
                ),
                ("text", models.TextField(blank=True, help_text="Empty once it has been refused.")),
                ("fault", models.TextField(blank=True, help_text="Why it was refused.")),
            ],
        ),
        migrations.AddField(
            "note", "player", models.ForeignKey(USER, models.CASCADE, null=True, related_name="notes_about")
        ),
        migrations.AddField(
            "note",
            "subject",
            models.CharField(max_length=200, blank=True, help_text="Its game's opponent, day and move."),
        ),
        migrations.AddField(
            "note",
            "fen",
            models.CharField(max_length=100, blank=True, help_text="The position that it was written on."),
        ),
        migrations.AlterField(
            "note", "game", models.ForeignKey("games.game", models.SET_NULL, null=True, related_name="notes")
        ),
        migrations.AlterField(
            "note",
            "answer",
            models.ForeignKey("practice.attempt", models.SET_NULL, null=True, related_name="notes"),
        ),
        migrations.AddField(
            "livelesson", "coach", models.ForeignKey(USER, models.CASCADE, null=True, related_name="+")
        ),
        migrations.AddField(
            "livelesson", "title", models.CharField(max_length=100, default=""), preserve_default=False
        ),
        migrations.AddField(
            "livelesson",
            "led_version",
            models.IntegerField(default=1, help_text="That of the last change but a join or an answer."),
        ),
        migrations.AlterField(
            "livelesson",
            "lesson",
            models.ForeignKey("teaching.lesson", models.SET_NULL, null=True, related_name="taught"),
        ),
        migrations.AlterField(
            "livelesson",
            "classroom",
            models.ForeignKey("accounts.classroom", models.SET_NULL, null=True, related_name="+"),
        ),
    ]

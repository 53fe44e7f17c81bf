"""A commitment becomes the player's focus."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("coaching", "0011_summaries_name_their_scale_by_key")]

    operations = [
        migrations.AddField(
            model_name="commitment",
            name="automatic",
            field=models.BooleanField(
                default=False, help_text="The site chose it, and may change it on evidence."
            ),
        ),
        migrations.AddField(
            model_name="commitment",
            name="begun",
            field=models.BooleanField(
                default=True, help_text="Someone chose it, or the player has practised it."
            ),
        ),
        migrations.AddField(
            model_name="commitment",
            name="losses",
            field=models.IntegerField(default=0, help_text="The reviewed losses that it was chosen from."),
        ),
        migrations.AddField(
            model_name="commitment",
            name="has_had_goal",
            field=models.BooleanField(
                default=False, help_text="Its first goal is set without being asked for."
            ),
        ),
        migrations.AddField(
            model_name="commitment",
            name="change",
            field=models.CharField(
                blank=True, help_text="This and the next two are kept for dashboards.", max_length=10
            ),
        ),
        migrations.AddField(
            model_name="commitment",
            name="tests",
            field=models.IntegerField(default=0, help_text="In the newest games."),
        ),
        migrations.AddField(
            model_name="commitment",
            name="met",
            field=models.IntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="commitment",
            name="habit",
            field=models.CharField(help_text="The key of a habit or of a routine.", max_length=30),
        ),
        migrations.AlterField(
            model_name="commitment",
            name="made_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="When work began, once it has."
            ),
        ),
        migrations.AlterField(
            model_name="commitment",
            name="chosen_at",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="The one chosen last is the focus."
            ),
        ),
        migrations.CreateModel(
            name="NewGames",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "after",
                    models.BigIntegerField(
                        default=0, help_text="They are the games with a higher id than this."
                    ),
                ),
                ("up_to", models.BigIntegerField(default=0, help_text="The highest id so far.")),
                (
                    "arriving",
                    models.BooleanField(default=False, help_text="That import was still being read."),
                ),
            ],
        ),
    ]

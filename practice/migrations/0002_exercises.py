"""A drill's row becomes its schedule, and keeps its id. The next migration fills the new columns."""

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0001_initial"),
        ("teaching", "0001_initial"),
        ("openings", "0002_repairs_and_kept_lines"),
    ]

    operations = [
        migrations.RemoveConstraint("drill", "one_drill_a_position"),
        migrations.RenameModel("Drill", "Schedule"),
        migrations.RenameField("attempt", "drill", "schedule"),
        migrations.RenameField("schedule", "due", "due_at"),
        migrations.CreateModel(
            name="Exercise",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "source",
                    models.CharField(
                        choices=[
                            ("game", "Game"),
                            ("library", "Library"),
                            ("repertoire", "Repertoire"),
                            ("coach", "Coach"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "owner",
                    models.ForeignKey(
                        help_text="The player whose game or repertoire it is from. Empty for one that players share.",
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="exercises",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "kind",
                    models.CharField(
                        blank=True,
                        help_text="Empty for a position with no fair answer, which is never set.",
                        max_length=10,
                    ),
                ),
                (
                    "habit",
                    models.CharField(
                        blank=True, help_text="Empty for a line, and for a coach's choice.", max_length=30
                    ),
                ),
                ("fen", models.CharField(max_length=100)),
                (
                    "last_move",
                    models.CharField(blank=True, help_text="The one that led here, in UCI.", max_length=5),
                ),
                ("quiet", models.BooleanField(default=False)),
                ("encoded", models.TextField(blank=True, help_text="Its Problem, as JSON.")),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="exercises",
                        to="games.game",
                    ),
                ),
                ("ply", models.IntegerField(default=0, help_text="Plies of the game that come before it.")),
            ],
            options={
                "indexes": [models.Index(fields=["fen", "habit"], name="exercise_position")],
            },
        ),
        migrations.CreateModel(
            name="AnswerUnderWay",
            fields=[
                (
                    "schedule",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="under_way",
                        serialize=False,
                        to="practice.schedule",
                    ),
                ),
                (
                    "counts",
                    models.BooleanField(help_text="False in a free try, from which nothing carries over."),
                ),
                (
                    "shown_at",
                    models.DateTimeField(help_text="When a timed exercise's clock started.", null=True),
                ),
                ("threat_named", models.BooleanField(default=False)),
                (
                    "threat",
                    models.CharField(
                        blank=True, help_text="In UCI. Empty says that there is none.", max_length=5
                    ),
                ),
                (
                    "line",
                    models.JSONField(
                        default=list, help_text="UCI moves: those played, then those up to the point."
                    ),
                ),
                (
                    "hints",
                    models.JSONField(
                        default=dict, help_text="How many were taken, by the plies played before them."
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="schedule",
            name="exercise",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="schedules",
                to="practice.exercise",
            ),
        ),
        migrations.AlterField(
            model_name="schedule",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="schedules",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="schedule",
            name="kept_line",
            field=models.OneToOneField(
                help_text="Set for as long as the exercise is a line of the player's repertoire.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="schedule",
                to="openings.keptline",
            ),
        ),
        migrations.AddField(
            model_name="schedule",
            name="stability",
            field=models.FloatField(help_text="FSRS's, in days.", null=True),
        ),
        migrations.AddField(
            model_name="schedule",
            name="difficulty",
            field=models.FloatField(help_text="FSRS's, from 1 to 10.", null=True),
        ),
        migrations.AddField(
            model_name="schedule",
            name="answered_on",
            field=models.DateField(help_text="The player's own day. Empty while it is fresh.", null=True),
        ),
        migrations.AddField(
            model_name="schedule",
            name="due",
            field=models.DateField(
                help_text="Empty while it is fresh, and if it does not come back.", null=True
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="moves",
            field=models.CharField(
                blank=True, help_text="The same in UCI, separated by spaces.", max_length=200
            ),
        ),
        migrations.AddField(
            model_name="attempt",
            name="helped",
            field=models.BooleanField(default=False, help_text="A hint had named the piece."),
        ),
        migrations.AlterField(
            model_name="attempt",
            name="correct",
            field=models.BooleanField(help_text="Empty if the question had no set answer.", null=True),
        ),
    ]

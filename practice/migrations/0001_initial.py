"""Describes the tables that the coaching app hands over."""

import uuid

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("coaching", "0010_tables_of_practice_and_teaching"),
        ("games", "0006_put_stored_games_right"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Drill",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "habit",
                            models.CharField(
                                blank=True, help_text="Empty for a position that a coach set.", max_length=30
                            ),
                        ),
                        ("fen", models.CharField(max_length=100)),
                        (
                            "ply",
                            models.IntegerField(
                                default=0, help_text="Plies of the game that come before it."
                            ),
                        ),
                        ("quiet", models.BooleanField(default=False)),
                        (
                            "kind",
                            models.CharField(
                                blank=True, help_text="Empty if it has no fair answer.", max_length=10
                            ),
                        ),
                        (
                            "encoded",
                            models.TextField(
                                blank=True, help_text="The whole engine.drills Problem, as JSON."
                            ),
                        ),
                        (
                            "version",
                            models.SmallIntegerField(default=1, help_text="Of the format of `encoded`."),
                        ),
                        ("from_library", models.BooleanField(default=False)),
                        (
                            "progress",
                            models.JSONField(
                                default=dict,
                                help_text="Of the answer under way: a practice.progress.Progress.",
                            ),
                        ),
                        (
                            "memory",
                            models.JSONField(
                                help_text="Its FSRS card. Empty until it has been answered.", null=True
                            ),
                        ),
                        (
                            "due",
                            models.DateTimeField(
                                help_text="Empty while it is fresh, and for a quiet one.", null=True
                            ),
                        ),
                        (
                            "game",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="drills",
                                to="games.game",
                            ),
                        ),
                        (
                            "player",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="drills",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Attempt",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("answer", models.CharField(help_text="As people write moves.", max_length=200)),
                        ("correct", models.BooleanField()),
                        ("seconds", models.FloatField()),
                        (
                            "drill",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="attempts",
                                to="practice.drill",
                            ),
                        ),
                    ],
                    options={
                        "ordering": ["made_at", "id"],
                    },
                ),
                migrations.CreateModel(
                    name="Puzzle",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("fen", models.CharField(max_length=100, unique=True)),
                        ("habit", models.CharField(max_length=30)),
                        (
                            "line",
                            models.CharField(help_text="UCI moves, separated by spaces.", max_length=200),
                        ),
                        ("last_move", models.CharField(max_length=5)),
                        ("difficulty", models.IntegerField(help_text="Lichess's puzzle rating.")),
                    ],
                    options={
                        "indexes": [models.Index(fields=["habit", "difficulty"], name="puzzle_level")],
                    },
                ),
                migrations.CreateModel(
                    name="Trial",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        ("key", models.UUIDField(default=uuid.uuid4, unique=True)),
                        ("fen", models.CharField(max_length=100)),
                        (
                            "moves",
                            models.JSONField(help_text="UCI moves from `fen`; the last is the one to judge."),
                        ),
                        (
                            "opponent_rating",
                            models.IntegerField(
                                help_text="Of a human-like reply; empty for the engine's.", null=True
                            ),
                        ),
                        (
                            "rating",
                            models.IntegerField(
                                help_text="At which to say how often players choose the move.", null=True
                            ),
                        ),
                        (
                            "lines",
                            models.BooleanField(
                                default=False, help_text="Give the best lines after `moves`, not a verdict."
                            ),
                        ),
                        ("answer", models.JSONField(null=True)),
                        ("created", models.DateTimeField(auto_now_add=True, db_index=True)),
                        (
                            "player",
                            models.ForeignKey(
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.AddConstraint(
                    model_name="drill",
                    constraint=models.UniqueConstraint(
                        fields=("player", "habit", "fen"), name="one_drill_a_position"
                    ),
                ),
            ]
        )
    ]

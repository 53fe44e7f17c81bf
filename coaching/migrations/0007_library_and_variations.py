import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("coaching", "0006_skills"),
        ("games", "0004_causes_and_constraints"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="drill",
            name="from_library",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="drill",
            name="progress",
            field=models.JSONField(
                default=dict, help_text="Of the answer under way: a practice.progress.Progress."
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="lines",
            field=models.BooleanField(
                default=False, help_text="Give the best lines after `moves`, not a verdict."
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="trial",
            name="rating",
            field=models.IntegerField(
                help_text="At which to say how often players choose the move.", null=True
            ),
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
                ("line", models.CharField(help_text="UCI moves, separated by spaces.", max_length=200)),
                ("last_move", models.CharField(max_length=5)),
                ("difficulty", models.IntegerField(help_text="Lichess's puzzle rating.")),
            ],
            options={
                "indexes": [models.Index(fields=["habit", "difficulty"], name="puzzle_level")],
            },
        ),
        migrations.CreateModel(
            name="Variations",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("pgn", models.TextField(max_length=200000)),
                (
                    "author",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="variations",
                        to="games.game",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("game", "author"), name="one_tree_a_person")],
            },
        ),
    ]

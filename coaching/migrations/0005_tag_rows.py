import json

import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def make_rows(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    HabitTag = apps.get_model("coaching", "HabitTag")
    tagged = apps.get_model("coaching", "Review").objects.exclude(decided_by="", positions="")
    rows = []
    for pk, decided_by, positions, encoded in tagged.values_list(
        "pk", "decided_by", "positions", "encoded"
    ).iterator():
        deciding, shown = decided_by.split(), positions.split()
        # `positions` begins with the deciding habits, unless the loss was gradual.
        pointed = json.loads(encoded)["verdict"] != "gradual" and shown[: len(deciding)] == deciding
        rows += [
            HabitTag(review_id=pk, habit=one, decided=True, has_position=pointed)
            for one in dict.fromkeys(deciding)
        ]
        rows += [
            HabitTag(review_id=pk, habit=one, decided=False, has_position=True)
            for one in shown[len(deciding) if pointed else 0 :]
        ]
        if len(rows) > 2000:
            HabitTag.objects.bulk_create(rows)
            rows = []
    HabitTag.objects.bulk_create(rows)

    users = apps.get_model(settings.AUTH_USER_MODEL).objects
    for tournament in apps.get_model("coaching", "Tournament").objects.defer("encoded"):
        # After a restore, a deleted student's id may have gone to a newcomer who was never in the class.
        possible = users.filter(
            models.Q(memberships__classroom=tournament.classroom_id)
            | models.Q(date_joined__lte=tournament.created)
        )
        known = set(possible.filter(pk__in=tournament.students.values()).values_list("pk", flat=True))
        for key, student_id in tournament.students.items():
            if student_id in known:
                tournament.players.create(name_key=key, student_id=student_id)
    # Postgres alters no table whose deferred checks are still pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_language"),
        ("coaching", "0004_style"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="drill",
            name="version",
            field=models.SmallIntegerField(default=1, help_text="Of the format of `encoded`."),
        ),
        migrations.AlterField(
            model_name="review",
            name="encoded",
            field=models.TextField(help_text="All that the reviewer found, as JSON."),
        ),
        migrations.AlterField(
            model_name="styleprofile",
            name="encoded",
            field=models.TextField(default="[]", help_text="A StoredTrait for each trait, as JSON."),
        ),
        migrations.CreateModel(
            name="HabitTag",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("habit", models.CharField(max_length=30)),
                (
                    "decided",
                    models.BooleanField(
                        help_text="It lost the game. Otherwise it showed at a turning point."
                    ),
                ),
                (
                    "has_position",
                    models.BooleanField(help_text="A gradual loss has no one position to point at."),
                ),
                (
                    "review",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="habit_tags",
                        to="coaching.review",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="TournamentPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name_key", models.TextField()),
                (
                    "student",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="coaching.tournament",
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="habittag",
            constraint=models.UniqueConstraint(
                condition=models.Q(("decided", True)), fields=("review", "habit"), name="a_habit_decides_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="tournamentplayer",
            constraint=models.UniqueConstraint(
                fields=("tournament", "name_key"), name="a_name_is_one_student"
            ),
        ),
        migrations.RenameModel("StoredDigest", "StoredSummary"),
        migrations.AlterField(
            "storedsummary",
            "player",
            models.OneToOneField(
                on_delete=django.db.models.deletion.CASCADE,
                primary_key=True,
                related_name="summary",
                serialize=False,
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            "storedsummary", "encoded", models.TextField(help_text="The whole PlayerSummary, as JSON.")
        ),
        migrations.AddField(
            "storedsummary",
            "version",
            models.SmallIntegerField(default=1, help_text="Of the format of `encoded`."),
        ),
        migrations.RunPython(make_rows),
        migrations.RemoveField(
            model_name="review",
            name="decided_by",
        ),
        migrations.RemoveField(
            model_name="review",
            name="positions",
        ),
        migrations.RemoveField(
            model_name="tournament",
            name="students",
        ),
    ]

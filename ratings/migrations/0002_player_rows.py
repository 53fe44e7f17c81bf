import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.utils.timezone import localdate


def make_rows(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    Match, Entrant, Player = (
        apps.get_model("ratings", name) for name in ("Match", "LadderEntrant", "MatchPlayer")
    )
    joined = dict(apps.get_model(settings.AUTH_USER_MODEL).objects.values_list("pk", "date_joined"))
    members = set(apps.get_model("accounts", "Membership").objects.values_list("classroom", "student"))
    entrants, players = {}, []
    for match in Match.objects.order_by("-day", "-id"):
        for number in (*match.first, *match.second):
            if (key := (match.classroom_id, number)) not in entrants:
                # After a restore, a deleted player's id may have gone to a newcomer. That one is outside
                # the class, and signed up after the last of these results.
                theirs = key in members or (number in joined and localdate(joined[number]) <= match.day)
                entrants[key] = Entrant.objects.create(
                    classroom_id=key[0], user_id=number if theirs else None
                )
            players.append(Player(match_id=match.pk, entrant=entrants[key], first=number in match.first))
    Player.objects.bulk_create(players, batch_size=2000)
    # Postgres alters no table whose deferred checks are still pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_language"),
        ("ratings", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="LadderEntrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "classroom",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.classroom"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MatchPlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("first", models.BooleanField(help_text="On the first side: White, or team A.")),
                (
                    "entrant",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="ratings.ladderentrant",
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="players",
                        to="ratings.match",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.AddConstraint(
            model_name="ladderentrant",
            constraint=models.UniqueConstraint(fields=("classroom", "user"), name="on_a_ladder_once"),
        ),
        migrations.AddConstraint(
            model_name="matchplayer",
            constraint=models.UniqueConstraint(fields=("match", "entrant"), name="in_a_match_once"),
        ),
        migrations.RunPython(make_rows),
        migrations.RemoveField(
            model_name="match",
            name="first",
        ),
        migrations.RemoveField(
            model_name="match",
            name="second",
        ),
    ]

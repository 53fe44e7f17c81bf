from typing import Any

from django.conf import settings
from django.db import migrations, models

HELP = "This and the next follow from its schedule, so that counting practice needs no join."


def player(*, null: bool = False) -> "models.ForeignKey[Any]":
    return models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="+", db_index=False, help_text=HELP, null=null
    )


def copy_from_schedules(apps: Any, schema_editor: Any) -> None:
    attempts = apps.get_model("practice", "Attempt").objects
    schedule = apps.get_model("practice", "Schedule").objects.filter(pk=models.OuterRef("schedule"))
    attempts.update(player=models.Subquery(schedule.values("player")))
    attempts.filter(schedule__exercise__kind="live").update(is_practice=False)
    attempts.filter(schedule__exercise__source="course", schedule__exercise__unit="").update(
        is_practice=False
    )
    # Postgres alters no table that has checks pending.
    schema_editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("practice", "0007_course"),
        ("teaching", "0004_answers_are_attempts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField("attempt", "player", player(null=True)),
        migrations.AddField(
            "attempt",
            "is_practice",
            models.BooleanField(
                default=True,
                help_text="It neither answers a live lesson's question nor finds the player's level.",
            ),
        ),
        migrations.RunPython(copy_from_schedules, migrations.RunPython.noop),
        migrations.AlterField("attempt", "player", player()),
        migrations.AddIndex(
            "attempt",
            models.Index(fields=["player", "made_at", "is_practice", "correct"], name="attempt_newest"),
        ),
    ]

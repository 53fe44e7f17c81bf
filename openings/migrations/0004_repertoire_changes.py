from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def keep_last_changes(apps: Any, _editor: object) -> None:
    for kept in apps.get_model("openings.KeptRepertoire").objects.all():
        if kept.previous is not None:
            now, before = set(kept.lines.values_list("moves", flat=True)), set(kept.previous)
            kept.changes.create(added=sorted(now - before), removed=sorted(before - now))
        games = apps.get_model("games.Game").objects.filter(player=kept.player_id, started__lte=kept.begun)
        kept.checked_game = games.aggregate(last=models.Max("pk"))["last"] or 0
        kept.save(update_fields=["checked_game"])


class Migration(migrations.Migration):
    dependencies = [("openings", "0003_lines_without_schedules"), ("practice", "0004_schedules_alone")]

    operations = [
        migrations.RenameField("keptrepertoire", "checked_until", "begun"),
        migrations.AlterField(
            "keptrepertoire",
            "begun",
            models.DateTimeField(
                default=django.utils.timezone.now, help_text="Games of earlier days bring no line back."
            ),
        ),
        migrations.AddField(
            "keptrepertoire",
            "checked_game",
            models.BigIntegerField(default=0, help_text="The highest id among the games set against it."),
        ),
        migrations.CreateModel(
            name="RepertoireChange",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("added", models.JSONField()),
                ("removed", models.JSONField()),
                (
                    "repertoire",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="changes",
                        to="openings.keptrepertoire",
                    ),
                ),
            ],
            options={"ordering": ["-id"]},
        ),
        migrations.RunPython(keep_last_changes),
    ]

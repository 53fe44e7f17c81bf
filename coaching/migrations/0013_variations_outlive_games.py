from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def fill(apps: Any, editor: Any) -> None:
    rows = apps.get_model("coaching.Variations").objects
    for pk, player, opponent, day in list(
        rows.values_list("pk", "game__player", "game__opponent", "game__date")
    ):
        subject = ", ".join(str(part) for part in (opponent or "?", day) if part)
        rows.filter(pk=pk).update(player=player, subject=subject[:200])
    # Postgres alters no table that has checks still to run.
    editor.connection.check_constraints([rows.model._meta.db_table])


class Migration(migrations.Migration):
    dependencies = [("coaching", "0012_focus")]

    operations = [
        migrations.AddField(
            model_name="variations",
            name="subject",
            field=models.CharField(blank=True, help_text="Its game's opponent and day.", max_length=200),
        ),
        migrations.AddField(
            model_name="variations",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.RunPython(fill),
        migrations.AlterField(
            model_name="variations",
            name="player",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AlterField(
            model_name="variations",
            name="game",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="variations",
                to="games.game",
            ),
        ),
    ]

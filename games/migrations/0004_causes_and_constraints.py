import hashlib
import json

import django.db.models.functions.text
import msgspec
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def tidy(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    SkippedGame = apps.get_model("games", "SkippedGame")
    for pk in list(SkippedGame.objects.values_list("pk", flat=True)):
        row = SkippedGame.objects.filter(pk=pk)
        item = json.loads(row.values_list("encoded", flat=True).get())
        game = item["legal_part"]
        identity = [
            item["index"],
            item["label"],
            item["text"],
            game["moves"] if game else [],
            game and game["site_id"],
        ]
        changes = {"digest": hashlib.sha256(msgspec.json.encode(identity)).hexdigest()}
        # In whichever language its reason is, only someone else's game is whole and has no text.
        if game and not item["text"] and not item["rest"]:
            item |= {"reason": "", "cause": {"key": "not_theirs", "facts": {}}}
            changes |= {"cause": "not_theirs", "encoded": json.dumps(item)}
        row.update(**changes)

    # Of two links to one account the later goes, and its import stays with its games.
    seen = set()
    for account in apps.get_model("games", "LinkedAccount").objects.order_by("pk"):
        if (key := (account.player_id, account.site, account.name.lower())) in seen:
            apps.get_model("games", "Import").objects.filter(pk=account.source_id).update(state="done")
            account.delete()
        seen.add(key)
    # Postgres alters no table whose deferred checks are still pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0003_outcome_index"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="import",
            name="encoding",
            field=models.CharField(
                blank=True, help_text="As the player named it, if they did.", max_length=30
            ),
        ),
        migrations.AddField(
            model_name="import",
            name="encoding_assumed",
            field=models.BooleanField(
                default=False, help_text="The file is not Unicode, and was read as Western European."
            ),
        ),
        migrations.AddField(
            model_name="skippedgame",
            name="cause",
            field=models.CharField(
                blank=True, help_text="A key of games.skip_reasons.SENTENCES.", max_length=20
            ),
        ),
        migrations.AlterField(
            model_name="skippedgame",
            name="digest",
            field=models.CharField(default="", help_text="Of the game. Syncs overlap.", max_length=64),
        ),
        migrations.RunPython(tidy),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(("outcome__in", ["", "win", "draw", "loss"])), name="outcome_is_known"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    ("speed__in", ["bullet", "blitz", "rapid", "classical", "daily", "unknown"])
                ),
                name="speed_is_known",
            ),
        ),
        migrations.AddConstraint(
            model_name="linkedaccount",
            constraint=models.UniqueConstraint(
                models.F("player"),
                models.F("site"),
                django.db.models.functions.text.Lower("name"),
                name="an_account_is_linked_once",
            ),
        ),
    ]

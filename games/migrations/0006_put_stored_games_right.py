import json
import re

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

COACH = re.compile(r"\bvs?\.? (?:computer|coach|bot)s?\b|computer opponent", re.IGNORECASE)
PLAYED_ON_LICHESS = re.compile(r"(?:rated|casual) ", re.IGNORECASE)
LICHESS_NAME = re.compile(r"[\w-]*|\?|lichess AI level \d", re.ASCII)


def corrections(game: dict) -> dict:
    if game["site"] == "chesscom":
        return {"url": ""} if COACH.search(game["event"]) and "computer" not in game["site_id"] else {}
    control = game["time_control"]
    named_elsewhere = not all(LICHESS_NAME.fullmatch(game[side]) for side in ("white", "black"))
    if named_elsewhere and not PLAYED_ON_LICHESS.match(game["event"]):
        ending = "unknown" if game["ending"] == "resigned" else game["ending"]
        return {"site": "other", "site_id": "", "url": "", "ending": ending}
    if control and control["base"] + 40 * control["increment"] < 30:
        return {"speed": "ultrabullet"}
    return {}


def put_right(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    """UltraBullet was stored as bullet, games imported into Lichess as played there, and coach games with a wrong link."""
    Game = apps.get_model("games", "Game")
    doubtful = Game.objects.filter(models.Q(site="lichess") | models.Q(site="chesscom", uncounted="computer"))
    ids = list(doubtful.values_list("pk", flat=True))
    for start in range(0, len(ids), 500):
        for pk, encoded in list(
            Game.objects.filter(pk__in=ids[start : start + 500]).values_list("pk", "encoded")
        ):
            if changes := corrections(game := json.loads(encoded)):
                columns = {name: value for name, value in changes.items() if name != "url"}
                Game.objects.filter(pk=pk).update(
                    encoded=json.dumps(game | changes), revision=models.F("revision") + 1, **columns
                )
    # Postgres alters no table whose deferred checks are still pending.
    editor.connection.check_constraints()


class Migration(migrations.Migration):
    dependencies = [("games", "0005_ultrabullet_and_deleted_games")]

    operations = [migrations.RunPython(put_right, migrations.RunPython.noop)]

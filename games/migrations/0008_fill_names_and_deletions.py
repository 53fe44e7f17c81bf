"""A deletion becomes the player's, and a name that a sync brought goes with that sync's import."""

from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, _editor: Any) -> None:
    imports, aliases = (apps.get_model("games", name).objects for name in ("Import", "Alias"))
    owner = imports.filter(pk=OuterRef("source")).values("player")
    apps.get_model("games", "DeletedGame").objects.update(player=Subquery(owner))
    for source in imports.filter(name__regex=r" \((Lichess|Chess\.com)\)$"):
        source.aliases.add(*aliases.filter(player=source.player_id, name=source.owner_name))


class Migration(migrations.Migration):
    dependencies = [("games", "0007_whose_names_and_deletions")]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]

"""The names under which a player appears in games."""

from games.models import Alias
from games.owner import name_key


def names_of(player_id: int) -> list[str]:
    return list(Alias.objects.filter(player_id=player_id).values_list("name", flat=True))


def remember(player_id: int, name: str) -> None:
    Alias.objects.get_or_create(player_id=player_id, key=name_key(name), defaults={"name": name})

"""The names under which a player appears in games."""

from games.models import Alias, SkippedGame
from games.owner import name_key, side_of
from games.store import NOT_THEIRS, recover, request_reviews


def names_of(player_id: int) -> list[str]:
    return list(Alias.objects.filter(player_id=player_id).values_list("name", flat=True))


def remember(player_id: int, name: str) -> None:
    Alias.objects.get_or_create(player_id=player_id, key=name_key(name), defaults={"name": name})


def claim_skipped(player_id: int) -> int:
    """Store the games that were skipped as someone else's and now show one of the player's names."""
    keys = {name_key(name) for name in names_of(player_id)}
    rows = SkippedGame.objects.filter(source__player_id=player_id, encoded__contains=NOT_THEIRS)
    found = [
        (row, record, as_white)
        for row in rows.select_related("source").defer("source__candidates").iterator()
        if row.details.reason == NOT_THEIRS
        and (record := row.details.legal_part)
        and (as_white := side_of(record, keys)) is not None
    ]
    for row, record, as_white in found:
        recover(row, record, as_white)
    if found:
        request_reviews(player_id)
    return len(found)

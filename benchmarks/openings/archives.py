"""Reading real games for the benchmarks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from games.owner import is_anonymous, name_key
from games.record import GameRecord
from openings.game_opening import GameOpening, game_openings
from openings.network.dumps import read_openings


def records_in(paths: Iterable[Path]) -> Iterator[GameRecord]:
    for path in paths:
        yield from (item for item in read_openings(path, lambda _: None) if isinstance(item, GameRecord))


def outings_by_player(paths: Iterable[Path]) -> dict[str, list[GameOpening]]:
    """Each player's games, in the order of the files."""
    return players_in(records_in(paths))


def players_in(records: Iterable[GameRecord]) -> dict[str, list[GameOpening]]:
    players = defaultdict(list)
    for record in records:
        for played_game in game_openings(record):
            if not is_anonymous(key := name_key(record.white if played_game.white else record.black)):
                players[f"{record.site} {key}"].append(played_game)
    return players

"""Rebuild the peers' table: python -m coaching.terminal.peer_table ARCHIVE...

Each archive holds one player's games. Their opponents are the sample, with one game each.
"""

import argparse
import random
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import msgspec

from coaching.cards.game_facts import GameFacts
from coaching.cards.peers import Group, Peers, group_of
from coaching.cards.standings import overall_rate
from coaching.terminal.archive import OwnGame
from coaching.terminal.bulk_review import read_archive, reviewed_facts
from coaching.terminal.parallel import cores
from engine.habits import HABITS
from games.perspective import ratings
from games.record import Site, Speed

FEWEST_PLAYERS = 100


def opponents_by_group(games: Iterable[OwnGame]) -> dict[Group, list[OwnGame]]:
    """The opponents' games by peer group, in a seeded order.

    Those with clocks, which can show every habit, lead.
    """
    shuffled = list(games)
    random.Random(0).shuffle(shuffled)
    groups: dict[Group, dict[str, OwnGame]] = defaultdict(dict)
    for game in sorted(shuffled, key=lambda game: not game.record.clocks):
        record = game.record
        own, rating = ratings(record, game.as_white)
        online = record.site != Site.OTHER and record.speed not in (
            Speed.DAILY,
            Speed.ULTRABULLET,
            Speed.UNKNOWN,
        )
        # A mismatch would sample mostly wins or mostly losses.
        if online and not record.uncounted and own and rating and abs(own - rating) <= 150:
            name = record.black if game.as_white else record.white
            turned = OwnGame(game.place, record, not game.as_white)
            groups[group_of(record.site, record.speed, rating)].setdefault(name, turned)
    return {group: list(players.values()) for group, players in groups.items()}


def peers_from(group: Group, games: Sequence[GameFacts]) -> Peers:
    rates = {habit.key: overall_rate(games, habit) for habit in HABITS}
    return Peers(group, {key: rate for key, rate in rates.items() if rate and rate.games >= FEWEST_PLAYERS})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--players", type=int, default=120, help="at most so many in each group")
    parser.add_argument("--checkpoint", type=Path, default=Path("reviews.jsonl"))
    parser.add_argument("--workers", type=int, default=cores())
    parser.add_argument("--output", type=Path, default=Path(__file__).parents[1] / "cards" / "peers.json")
    options = parser.parse_args()
    groups = opponents_by_group(game for path in sorted(options.archives) for game in read_archive(path))
    table = [
        peers_from(
            group, reviewed_facts(groups[group][: options.players], options.checkpoint, options.workers)
        )
        for group in sorted(groups, key=lambda group: (group.site, group.bullet, group.lowest))
        if len(groups[group]) >= FEWEST_PLAYERS
    ]
    options.output.write_bytes(b"[\n" + b",\n".join(map(msgspec.json.encode, table)) + b"\n]\n")


if __name__ == "__main__":
    main()

"""A class at once, on loopback: ELOCOACH_DATA=SCRATCH python -m benchmarks.classroom GAMES

GAMES is a PGN file, whose moves the pupils play while its games are reviewed. Set DATABASE_URL and REDIS_URL
to measure the production stack. The pupils are threads of this process, and share the machine with the site.
"""

import argparse
from importlib import import_module
from itertools import islice
from pathlib import Path

from benchmarks.served import own_site, use_scratch_data
from games.pgn import read_games
from games.record import GameRecord

PARTS = ("club", "computer", "boards")
REVIEWED = 300
"""Losses, which keep two reviewers busy for some minutes."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    use_scratch_data(parser)
    read = (one for one in read_games(options.games) if isinstance(one, GameRecord))
    long = list(islice((one for one in read if len(one.moves) >= 60 and not one.start_fen), REVIEWED))
    games = long[: options.pupils]
    if len(games) < options.pupils:
        parser.error("It needs a game of 30 moves for each pupil.")
    pupils = import_module("benchmarks.classroom.pupils")
    classroom = pupils.new_class(2 * options.pupils)
    with own_site() as site:
        pupils.start_reviews(site, long)
        for part in options.part or PARTS:
            import_module(f"benchmarks.classroom.{part}").run(site, classroom, games, options.seconds)


if __name__ == "__main__":
    main()

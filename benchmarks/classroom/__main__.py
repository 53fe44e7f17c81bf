"""A class at once, on loopback: ELOCOACH_DATA=SCRATCH python -m benchmarks.classroom GAMES

GAMES is a PGN file, whose moves the pupils play. Set DATABASE_URL and REDIS_URL to measure the production
stack. The pupils are threads of this process, so they share the machine with the site.
"""

import argparse
from importlib import import_module
from itertools import islice
from pathlib import Path

from benchmarks.served import own_site, use_scratch_data
from games.pgn import read_games
from games.record import GameRecord

PARTS = ("boards", "followers")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--part", choices=PARTS, action="append")
    parser.add_argument("--pupils", type=int, default=30)
    parser.add_argument("--seconds", type=int, default=60)
    options = parser.parse_args()
    use_scratch_data(parser)
    read = (one for one in read_games(options.games) if isinstance(one, GameRecord))
    games = list(islice((one for one in read if len(one.moves) >= 60 and not one.start_fen), options.pupils))
    if len(games) < options.pupils:
        parser.error("It needs a game of 30 moves for each pupil.")
    classroom = import_module("benchmarks.classroom.pupils").new_class(options.pupils)
    with own_site() as site:
        for part in options.part or PARTS:
            import_module(f"benchmarks.classroom.{part}").run(site, classroom, games, options.seconds)


if __name__ == "__main__":
    main()

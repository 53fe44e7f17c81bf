"""Made-up games whose openings and results are known."""

import datetime as dt
import random

import chess

from games.pgn import write_game
from games.record import GameRecord
from openings.game_opening import game_openings
from openings.network.build import build
from openings.network.totals import OpeningTotals

ITALIAN = "e4 e5 Nf3 Nc6 Bc4"
SCOTCH = "e4 e5 Nf3 Nc6 d4"
RUY_LOPEZ = "e4 e5 Nf3 Nc6 Bb5"
VIENNA = "e4 e5 Nc3"
ENGLISH = "c4 Nf6"
CATALAN = "d4 Nf6 c4 e6 g3"
QUEENS_GAMBIT = "d4 d5 c4"
TROMPOWSKY = "d4 Nf6 Bg5"
SICILIAN = "e4 c5"
FRENCH = "e4 e6"
DAMIANO = "e4 e5 Nf3 f6 Nxe5"
OPEN_GAMES = (ITALIAN, SCOTCH, RUY_LOPEZ, VIENNA)
CLOSED_GAMES = (ENGLISH, CATALAN, QUEENS_GAMBIT, TROMPOWSKY)


def uci(line):
    board = chess.Board()
    return tuple(board.push_san(move).uci() for move in line.split())


def record(line, result="1-0", day=0, white="Bo", black="Ada", white_elo=1500, black_elo=1500):
    started = dt.datetime(2020, 1, 1, tzinfo=dt.UTC) + dt.timedelta(days=day)
    return GameRecord(
        0,
        white,
        black,
        result,
        uci(line),
        date=started.date(),
        started=started,
        white_elo=white_elo,
        black_elo=black_elo,
    )


def records(*runs, **fields):
    """Each run is a line and Black's results in it, as in "wwdl". A game a day."""
    games = [(line, {"w": "0-1", "d": "1/2-1/2", "l": "1-0"}[mark]) for line, marks in runs for mark in marks]
    return [record(line, result, day, **fields) for day, (line, result) in enumerate(games)]


def as_black(games):
    return [game_openings(game, [False], number)[0] for number, game in enumerate(games, 1)]


def pgn(games):
    return "".join(map(write_game, games))


def two_schools(players=300):
    """Each player has White, in three openings of one school. The open games are played by the weaker."""
    chance = random.Random(0)
    games = []
    for player in range(players):
        school, rating = (OPEN_GAMES, 1400) if player % 2 else (CLOSED_GAMES, 2100)
        for line in chance.sample(school, 3):
            result, day = chance.choice(["1-0", "0-1"]), chance.randrange(1000)
            games.append(record(line, result, day, f"player{player}", "?", rating, rating))
    return games


def network_of(games, **options):
    totals = OpeningTotals(**options)
    for game in games:
        totals.add_game(game)
    return build(totals, "made-up games")

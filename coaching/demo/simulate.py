"""Rebuilds the demo's games: `python -m coaching.demo.simulate coaching/demo/games.pgn.gz`.

Both sides are Stockfish, made fallible: it sees only a few plies, picks among its candidates at random, and
now and then plays an inviting move without looking. The clocks and ratings are invented too.
"""

import datetime as dt
import gzip
import math
import random
import sys
from pathlib import Path

import chess

from engine.uci.stockfish import Stockfish
from games.pgn import write_game
from games.record import Ending, GameRecord, Speed, TimeControl

GAMES = 90
PLAYER = "Simulated player"
CONTROL = TimeControl(300, 0)
FIRST_DAY = dt.datetime(2026, 1, 5, 19, tzinfo=dt.UTC)
CARELESS = 0.07
"""How often a move is played without looking at the reply."""
TEMPERATURE = 35
"""Centipawns by which a move is worse for it to be chosen e times less often."""
RESIGN_BELOW = -700


def choose(
    engine: Stockfish, board: chess.Board, chance: random.Random, hurried: bool
) -> tuple[chess.Move, int]:
    """A move, and how the mover thinks they stand."""
    lines = engine.search(board, 3000, multipv=5)
    best = lines[0].score
    if board.fullmove_number > 5 and chance.random() < CARELESS * (3 if hurried else 1):
        # Its candidates in a position where the opponent's last move never happened.
        earlier = board.copy()
        earlier.pop()
        if not earlier.is_check():
            earlier.push(chess.Move.null())
            plans = [
                line.moves[0]
                for line in engine.search(chess.Board(earlier.fen()), 500, multipv=8)
                if line.moves
            ]
            if plans := [move for move in plans if board.is_legal(move)]:
                return chance.choice(plans), best
    weights = [math.exp((line.score - best) / TEMPERATURE) for line in lines]
    return chance.choices(lines, weights)[0].moves[0], best


def play(engine: Stockfish, chance: random.Random) -> tuple[chess.Board, list[float], str, Ending]:
    engine.new_game()
    board, left = chess.Board(), [CONTROL.base, CONTROL.base]
    clocks: list[float] = []
    while not board.is_game_over(claim_draw=True):
        move, standing = choose(engine, board, chance, hurried=left[board.turn] < 25)
        pace = 1.5 if board.fullmove_number < 7 else max(left[board.turn] / 26, 0.9)
        left[board.turn] -= chance.lognormvariate(math.log(pace), 0.7)
        if left[board.turn] <= 0 or (standing < RESIGN_BELOW and chance.random() < 0.3):
            ending = Ending.FLAG if left[board.turn] <= 0 else Ending.RESIGNED
            return board, clocks, "0-1" if board.turn else "1-0", ending
        clocks.append(round(left[board.turn], 1))
        board.push(move)
    return board, clocks, board.result(claim_draw=True), Ending.MATE if board.is_checkmate() else Ending.DRAW


def simulate(engine: Stockfish, seed: int = 1) -> list[GameRecord]:
    chance = random.Random(seed)
    rating, records = 1400.0, []
    for index in range(GAMES):
        board, clocks, result, ending = play(engine, chance)
        as_white = index % 2 == 0
        own = PLAYER, round(rating)
        other = f"Simulated opponent {index + 1}", round(chance.gauss(rating, 40))
        (white, white_elo), (black, black_elo) = (own, other) if as_white else (other, own)
        started = FIRST_DAY + dt.timedelta(days=index // 2, minutes=15 * (index % 2))
        records.append(
            GameRecord(
                index=index,
                white=white,
                black=black,
                result=result,
                moves=tuple(move.uci() for move in board.move_stack),
                ending=ending,
                speed=Speed.BLITZ,
                date=started.date(),
                started=started,
                white_elo=white_elo,
                black_elo=black_elo,
                time_control=CONTROL,
                clocks=tuple(clocks),
                event="Simulated game",
            )
        )
        rating += {"1-0": 8, "0-1": -8}.get(result, 0) * (1 if as_white else -1)
    return records


if __name__ == "__main__":
    with Stockfish() as stockfish:
        text = "\n".join(write_game(record) for record in simulate(stockfish))
    Path(sys.argv[1]).write_bytes(gzip.compress(text.encode(), mtime=0))

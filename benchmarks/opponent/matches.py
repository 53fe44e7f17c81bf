"""The computer against itself."""

import random
from itertools import pairwise

import chess
import click

from coaching.forecasts.opponent import human_reply, seat_at
from engine.uci.stockfish import Stockfish

LEVELS = (400, 800, 1200, 1600, 2000, 2200)
WON_ENDINGS = {
    "two rooks": "8/8/8/4k3/8/8/8/R3K2R w - - 0 1",
    "queen": "8/8/8/4k3/8/8/8/3QK3 w - - 0 1",
    "rook": "8/8/8/4k3/8/8/8/R3K3 w - - 0 1",
    "pawn": "4k3/8/4K3/4P3/8/8/8/8 w - - 0 1",
    "a rook and pawns against pawns": "6k1/5ppp/8/8/8/8/5PPP/R4K2 b - - 0 1",
    "a queen against a knight": "8/5pk1/5n2/8/8/8/5PP1/3Q2K1 w - - 0 1",
}


@click.command()
@click.option("--games", default=12, show_default=True)
def order(games: int) -> None:
    """Each level against the next, with each colour in turn."""
    dice = random.Random(0)
    with Stockfish() as engine:
        for lower, higher in pairwise(LEVELS):
            points = 0.0
            for game in range(games):
                whites = _play(engine, chess.Board(), (higher, lower) if game % 2 else (lower, higher), dice)
                points += whites if game % 2 else 1 - whites
            print(f"{higher} scores {points:g} of {games} against {lower}", flush=True)


@click.command()
@click.option("--games", default=2, show_default=True)
def endings(games: int) -> None:
    """The weakest level has the won side, against the strongest."""
    dice = random.Random(0)
    with Stockfish() as engine:
        for name, fen in WON_ENDINGS.items():
            wins = sum(
                _play(engine, chess.Board(fen), (LEVELS[0], LEVELS[-1]), dice) == 1 for _ in range(games)
            )
            print(f"{name}: {wins} of {games} won", flush=True)


def _play(engine: Stockfish, board: chess.Board, levels: tuple[int, int], dice: random.Random) -> float:
    """White's points. `levels` are White's and Black's."""
    while not (board.is_game_over() or board.is_fifty_moves() or board.is_repetition(3)):
        board.push(human_reply(engine, board, seat_at(levels[not board.turn]), dice))
    return float(not board.turn) if board.is_checkmate() else 0.5

"""An opponent that moves as a player of some rating might."""

import random
from collections.abc import Callable

import chess
import numpy as np

from coaching.forecasts.worker_model import worker_model
from engine.moves.decisions import Seat, decision_at
from engine.moves.shape import CANDIDATES
from engine.uci.stockfish import Stockfish
from games.record import Site, Speed

LEVELS = range(400, 2201, 100)
TEMPERATURES = {400: 1.15, 700: 1.0, 1000: 0.98, 1400: 0.88, 1800: 0.74, 2200: 0.62}
"""By level, with straight lines between. Above 1 the rarer moves come more often, and with them the slips."""
PLAUSIBLE, PREFERRED = 0.03, 5
"""A preferred move is so many times as likely, if players choose it at least this often."""
AIMLESS_PLIES, WON, FINISHING_NODES = 16, 300, 60_000


def move_chances(board: chess.Board, seat: Seat) -> dict[str, float]:
    """Each legal move's probability, the likeliest first.

    It uses the CPU, since one position gains nothing from starting a GPU.
    """
    return worker_model(cuda=False).assess(decision_at(board, seat)).chances(0)


def seat_at(level: int, speed: Speed = Speed.RAPID) -> Seat:
    return Seat(level, Site.COMPUTER.rating_pool, Speed.BLITZ if speed == Speed.BLITZ else Speed.RAPID)


def reply_chances(board: chess.Board, seat: Seat) -> dict[str, float]:
    """How often the opponent plays each move. The rarest are left out, as mostly the model's doubt."""
    temperature = float(np.interp(seat.rating, list(TEMPERATURES), list(TEMPERATURES.values())))
    likeliest = list(move_chances(board, seat).items())[:CANDIDATES]
    total = sum(chance ** (1 / temperature) for _move, chance in likeliest)
    return {move: chance ** (1 / temperature) / total for move, chance in likeliest}


def human_reply(
    engine: Stockfish,
    board: chess.Board,
    seat: Seat,
    dice: random.Random,
    prefers: Callable[[chess.Board, chess.Move], bool] | None = None,
) -> chess.Move:
    if finishing := _finishing_move(engine, board):
        return finishing
    chances = {chess.Move.from_uci(move): chance for move, chance in reply_chances(board, seat).items()}
    weights = [
        chance * (PREFERRED if prefers and chance >= PLAUSIBLE and prefers(board, move) else 1)
        for move, chance in chances.items()
    ]
    return dice.choices(list(chances), weights)[0]


def _finishing_move(engine: Stockfish, board: chess.Board) -> chess.Move | None:
    """The model has no plan, and would shuffle for ever in a won ending. There the engine takes over."""
    pieces = board.occupied_co[not board.turn] & ~board.pawns & ~board.kings
    is_ahead = board.occupied_co[board.turn].bit_count() > board.occupied_co[not board.turn].bit_count()
    if (pieces or not is_ahead) and board.halfmove_clock < AIMLESS_PLIES and not board.is_repetition(2):
        return None
    engine.new_game()
    best = engine.search(board, FINISHING_NODES)[0]
    return best.moves[0] if best.score >= WON else None

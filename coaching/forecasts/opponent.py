"""An opponent that moves as a player of some rating might."""

import random

import chess

from coaching.forecasts.worker_model import worker_model
from engine.moves.decisions import Seat, decision_at

RAREST = 0.05
"""The rarest move played, as a part of the likeliest's chance.

Rarer ones are mostly the model's own doubt.
"""


def move_chances(board: chess.Board, rating: int) -> dict[str, float]:
    """Each legal move's probability.

    It uses the CPU, since one position gains nothing from starting a GPU.
    """
    return worker_model(cuda=False).assess(decision_at(board, Seat(rating))).chances(0)


def human_reply(board: chess.Board, rating: int, dice: random.Random) -> chess.Move:
    chances = move_chances(board, rating)
    likely = {uci: chance for uci, chance in chances.items() if chance >= RAREST * max(chances.values())}
    return chess.Move.from_uci(dice.choices(list(likely), list(likely.values()))[0])

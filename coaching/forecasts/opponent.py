"""An opponent that moves as a player of some rating might."""

import random

import chess

from coaching.forecasts.worker_model import worker_model
from engine.moves.decisions import Seat, decision_at

RAREST = 0.05
"""Of the likeliest move's chance. Below that lies the model's own doubt more than anyone's choice."""


def move_chances(board: chess.Board, rating: int) -> dict[str, float]:
    """One position at a time gains nothing from a GPU, and the player should not wait for it to start."""
    return worker_model(cuda=False).assess(decision_at(board, Seat(rating))).chances(0)


def human_reply(board: chess.Board, rating: int, dice: random.Random) -> chess.Move:
    chances = move_chances(board, rating)
    likely = {uci: chance for uci, chance in chances.items() if chance >= RAREST * max(chances.values())}
    return chess.Move.from_uci(dice.choices(list(likely), list(likely.values()))[0])

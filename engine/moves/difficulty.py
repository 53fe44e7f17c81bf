"""How hard a position is for a player of a rating: how often they slip there, and how long they think."""

from dataclasses import dataclass

import numpy as np

from engine.moves import forward
from engine.moves.bitboards import Flags, Floats
from engine.moves.clock import TIME_IN_HAND, even_pace, game_seconds
from engine.moves.decisions import Decisions
from engine.moves.features import describe
from engine.moves.runtime import Weights

SLIP = 10
"""Points of win chance that a move must lose to be a slip."""
RUSHED = 0.4
"""A move is played at once if it takes no more than this part of the typical time."""
SHORTEST_THOUGHT = 3.0
"""Seconds. Below this typical time, a fast move cannot be told from the rounding of the clock."""
LEAST_IN_HAND = 20
"""Seconds."""
LOG_SPREADS = (-2.0, 1.0)
_BENDS = (10, 20, 35, 50, 65, 80, 90, 96)
STANDING_FEATURES = len(_BENDS) + 8


@dataclass(frozen=True)
class Difficulty:
    """Each array has one number for each position."""

    slip: Floats
    """The probability of a slip."""
    log_time: Floats
    """The mean of log(1 + seconds) spent on the move; NaN where the time control is unknown."""
    spread: Floats
    """Its standard deviation."""

    @property
    def seconds(self) -> Floats:
        """The typical thinking time."""
        seconds: Floats = np.maximum(np.expm1(self.log_time), 0)
        return seconds


def knows_difficulty(weights: Weights) -> bool:
    """Weights of the first format have no difficulty network."""
    return "difficulty.slip.weight" in weights


def difficulty(weights: Weights, rows: Decisions) -> Difficulty:
    """Needs no engine, and never sees the move played, the time spent on it or the eval after it."""
    slip, time = forward.slip_and_time(weights, describe(rows), standing_features(rows))
    log_time = np.where(game_seconds(rows) > 0, time[:, 0] + even_pace(rows), np.nan)
    return Difficulty(1 / (1 + np.exp(-slip)), log_time, np.exp(np.clip(time[:, 1], *LOG_SPREADS)))


def has_time_in_hand(left: Floats, base: Floats) -> Flags:
    enough: Flags = left >= np.maximum(TIME_IN_HAND * base, LEAST_IN_HAND)
    return enough


def is_rushed(spent: Floats, usual: Floats) -> Flags:
    return (usual >= SHORTEST_THOUGHT) & (spent <= RUSHED * usual)


def is_judged(rows: Decisions) -> Flags:
    """Whether there is a win chance both before and after the move."""
    judged: Flags = (rows["chances"][:, 2] >= 0) & (rows["chances"][:, 3] >= 0)
    return judged


def slipped(rows: Decisions) -> Flags:
    found: Flags = is_judged(rows) & (rows["chances"][:, 2] - rows["chances"][:, 3] >= SLIP)
    return found


def standing_features(rows: Decisions) -> Floats:
    """[positions, STANDING_FEATURES]: the win chance, and what the last two moves did to it."""
    earlier, last, now = rows["chances"][:, :3].T
    columns = [np.ones(len(rows)), now / 50 - 1, *(np.tanh((now - bend) / 8) for bend in _BENDS)]
    for lost in ((now - last) * (last >= 0), (earlier - last) * (np.minimum(earlier, last) >= 0)):
        columns += [np.tanh(lost / 5), np.tanh(lost / 15), lost / 40]
    standing: Floats = np.stack(columns, 1, dtype=np.float32) * (now >= 0)[:, None]
    return standing

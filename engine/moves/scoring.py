"""How well log probabilities matched the moves that were played."""

from dataclasses import dataclass

import numpy as np

from engine.moves.bitboards import Floats, Ints

RESAMPLES = 1000


@dataclass(frozen=True)
class Mean:
    value: float
    low: float
    high: float
    """The ends of a 95% interval."""


def marks(logs: Floats, played: Ints) -> Floats:
    """[decisions, 2]: whether the likeliest move was played, and the played move's NLL."""
    return np.column_stack([logs.argmax(1) == played, -logs[np.arange(len(logs)), played]])


def mean_over_players(values: Floats, players: Ints) -> Mean:
    """The mean over decisions. The interval resamples players, whose decisions are not independent."""
    player = np.unique(players, return_inverse=True)[1]
    sums, counts = np.bincount(player, values), np.bincount(player)
    random = np.random.default_rng(0)
    draws = (random.integers(len(sums), size=len(sums)) for _ in range(RESAMPLES))
    low, high = np.percentile([sums[draw].sum() / counts[draw].sum() for draw in draws], [2.5, 97.5])
    return Mean(float(values.mean()), float(low), float(high))

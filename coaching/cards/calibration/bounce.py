"""Allowing for bouncing back: people start to practise after a bad run, which would have ended anyway."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

FEWEST_PLAYERS = 30
"""Who practised, and likewise who have ordinary stretches. With fewer, resampling them says little."""
WIDEST_INTERVAL = 1 / 3
"""Any wider, and it could hold two of 0, 1/3 and 2/3."""
RESAMPLES = 1000

Floats = NDArray[np.float64]


@dataclass(frozen=True)
class Stretch:
    """One measure of a player's games around a moment: for long before it, just before it, and after it."""

    before: float
    lately: float
    after: float


@dataclass(frozen=True)
class Estimate:
    fraction: float
    low: float
    high: float
    """A 95% interval, from resampling players."""
    uncontrolled: float
    """What the fraction would be if every bounce were credited to practice."""

    @property
    def is_enough(self) -> bool:
        return self.high - self.low <= WIDEST_INTERVAL

    @property
    def proposal(self) -> float | None:
        """A value that the admin could set. The fraction must be above 0 and at most 1."""
        return min(1, round(self.fraction, 2)) if self.is_enough and self.fraction >= 0.01 else None


class Bounce:
    """What follows a stretch unaided, fitted on each player's stretches from before they practised."""

    def __init__(self, ordinary: Sequence[Sequence[Stretch]]) -> None:
        # Sums for each player, so that a resample is one weighted sum.
        self._sums = np.array([(rows := rows_of(own)).T @ rows for own in ordinary])  # players x 4 x 4
        self.everyone = np.ones(len(ordinary))

    def expected(self, rows: Floats, weights: Floats) -> Floats:
        """The `after` that each row would have had, with the players weighted so."""
        sums = np.tensordot(weights, self._sums, 1)
        expected: Floats = rows[:, :3] @ np.linalg.lstsq(sums[:3, :3], sums[:3, 3])[0]
        return expected

    def estimate(self, fraction: Callable[[Floats], float], uncontrolled: float) -> Estimate:
        """`fraction` takes a weight for each player."""
        draws = np.random.default_rng(0).exponential(size=(RESAMPLES, len(self.everyone)))
        low, high = np.percentile([fraction(weights) for weights in draws], [2.5, 97.5])
        return Estimate(fraction(self.everyone), float(low), float(high), uncontrolled)


def rows_of(stretches: Sequence[Stretch]) -> Floats:
    """A row of (1, before, lately, after) for each stretch."""
    return np.array([(1, one.before, one.lately, one.after) for one in stretches], float).reshape(-1, 4)

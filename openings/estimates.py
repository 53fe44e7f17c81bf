"""Figures that travel with their sample size."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

ENOUGH_GAMES = 10
"""The games under which a score is shown as a bare record, and nothing is concluded from it."""


@dataclass(frozen=True)
class Results:
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, scores: Iterable[float]) -> "Results":
        listed = list(scores)
        return cls(listed.count(1), listed.count(0.5), listed.count(0))

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float | None:
        return (self.wins + self.draws / 2) / self.games if self.games else None

    @property
    def thin(self) -> bool:
        return self.games < ENOUGH_GAMES


@dataclass(frozen=True)
class Mean:
    count: int = 0
    value: float = 0.0
    margin: float = 0.0
    """Half of the 95% interval."""

    @classmethod
    def of(cls, values: Iterable[float]) -> "Mean":
        listed = list(values)
        return cls.of_sums(len(listed), sum(listed), sum(value * value for value in listed))

    @classmethod
    def of_sums(cls, count: float, total: float, squares: float) -> "Mean":
        if not count:
            return cls()
        # One coin toss is added to the spread, so that a run of equal results is not taken for certainty.
        variance = (max(0.0, squares - total * total / count) + 0.25) / count
        return cls(int(count), round(float(total / count), 4), round(1.96 * math.sqrt(variance / count), 4))

    @property
    def is_clear(self) -> bool:
        """Whether its interval leaves out 0."""
        return abs(self.value) > self.margin

    def clearly_above(self, other: "Mean") -> bool:
        return self.value - other.value > math.hypot(self.margin, other.margin)

"""A habit's slips game by game, and whether their rate has fallen."""

import math
from collections.abc import Sequence

import numpy as np

from coaching.cards.status import SlipRate
from engine.skills.habit_slips import SlipCount

JUDGED_PART = 0.98


class SlipHistory:
    """For each game, oldest first: its slips of the habit's kind, or None if it has not been judged yet."""

    def __init__(self, games: Sequence[SlipCount | None]) -> None:
        slips, moves = np.array([game or (0, 0) for game in games], float).reshape(-1, 2).T
        judged = [game is not None for game in games]
        columns = np.column_stack([judged, slips, moves, slips**2, slips * moves, moves**2])
        self._sums = np.vstack([np.zeros(6), columns.cumsum(0)])

    def rate(self, start: int, end: int) -> SlipRate | None:
        """The slip rate in a run of games.

        None while too many of them wait, or if the habit had no chance in them.
        """
        judged, slips, moves = self._over(start, end)[:3]
        return SlipRate(int(slips), int(moves)) if moves and judged >= JUDGED_PART * (end - start) else None

    def evidence_of_a_fall(self, start: int, split: int, end: int) -> float:
        """The square of a z score. Slips come in runs within a game, and that is allowed for."""
        before, now = self.rate(start, split), self.rate(split, end)
        if not before or not now or now.value >= before.value:
            return 0.0
        pooled = (before.slips + now.slips) / (before.moves + now.moves)
        scatter = binomial = 0.0
        for rate, span in ((before, (start, split)), (now, (split, end))):
            squares, products, moves_squared = self._over(*span)[3:]
            scatter += squares - 2 * rate.value * products + rate.value**2 * moves_squared
            binomial += rate.slips * (1 - rate.value)
        dispersion = max(1, scatter / max(binomial, 1))
        return sum(deviance(one.slips, one.moves, pooled) for one in (before, now)) / dispersion

    def _over(self, start: int, end: int) -> list[float]:
        sums: list[float] = (self._sums[end] - self._sums[start]).tolist()
        return sums


def deviance(hits: int, trials: int, expected: float) -> float:
    """Twice the log likelihood ratio: the square of a z score, and sound with few hits."""
    counts = ((hits, expected), (trials - hits, 1 - expected))
    return 2 * sum(count * math.log(count / (trials * share)) for count, share in counts if count)

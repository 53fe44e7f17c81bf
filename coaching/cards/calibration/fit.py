"""The fixable fraction that would have made the estimates right on average."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coaching.cards.calibration.episodes import Career, Stretch

FEWEST_PLAYERS = 30
"""Who practised, and likewise who have ordinary stretches. With fewer, resampling them says little."""
WIDEST_INTERVAL = 1 / 3
"""Any wider, and it could hold two of 0, 1/3 and 2/3."""
RESAMPLES = 1000


@dataclass(frozen=True)
class Fit:
    fraction: float
    low: float
    high: float
    """A 95% interval, from resampling players."""
    uncontrolled: float
    """What the fit would be if every bounce were credited to practice."""
    points: tuple[tuple[float, float], ...]
    """For each episode: the estimate, and the change beyond the expected bounce."""

    @property
    def is_enough(self) -> bool:
        return self.high - self.low <= WIDEST_INTERVAL

    @property
    def proposal(self) -> float | None:
        """A value that the admin could set. The fraction must be above 0 and at most 1."""
        return min(1, round(self.fraction, 2)) if self.is_enough and self.fraction >= 0.01 else None


def fit_fraction(careers: Sequence[Career]) -> Fit | None:
    """The fixable fraction that fits these careers best, or None with too few players to fit at all."""
    careers = [career for career in careers if career.episodes or career.ordinary]
    practised = sum(bool(career.episodes) for career in careers)
    if min(practised, sum(bool(career.ordinary) for career in careers)) < FEWEST_PLAYERS:
        return None
    # Sums for each player, so that a resample is one weighted sum. Rows are (1, before, lately, after).
    ordinary = np.array([(rows := _rows(career.ordinary)).T @ rows for career in careers])  # players x 4 x 4
    followed = np.array([_rows([one.stretch for one in career.episodes]).sum(0) for career in careers])
    worth = np.array([sum(one.whole_worth for one in career.episodes) for career in careers])

    def beyond_bounce(weights: NDArray[np.float64]) -> NDArray[np.float64]:
        """Multiplies a row to give its change less what ordinary stretches lead one to expect."""
        sums = np.tensordot(weights, ordinary, 1)
        return np.append(-np.linalg.lstsq(sums[:3, :3], sums[:3, 3])[0], 1)

    def fraction(weights: NDArray[np.float64]) -> float:
        # A ratio of totals, since a slope would be flattened by the noise in each estimate.
        return float(weights @ followed @ beyond_bounce(weights) / (weights @ worth))

    everyone = np.ones(len(careers))
    draws = np.random.default_rng(0).exponential(size=(RESAMPLES, len(careers)))
    low, high = np.percentile([fraction(weights) for weights in draws], [2.5, 97.5])
    episodes = [one for career in careers for one in career.episodes]
    changes = _rows([one.stretch for one in episodes]) @ beyond_bounce(everyone)
    return Fit(
        fraction=fraction(everyone),
        low=float(low),
        high=float(high),
        uncontrolled=float(followed[:, 3].sum() / worth.sum()),
        points=tuple((one.estimate, float(change)) for one, change in zip(episodes, changes, strict=True)),
    )


def _rows(stretches: Sequence[Stretch]) -> NDArray[np.float64]:
    return np.array([(1, one.before, one.lately, one.after) for one in stretches], float).reshape(-1, 4)

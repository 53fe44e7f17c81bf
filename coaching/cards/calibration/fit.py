"""The fixable fraction that would have made the estimates in Elo right on average."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coaching.cards.calibration.bounce import FEWEST_PLAYERS, Bounce, Estimate, Floats, rows_of
from coaching.cards.calibration.episodes import Career


@dataclass(frozen=True)
class Fit(Estimate):
    points: tuple[tuple[float, float], ...]
    """For each episode: the estimate, and the change beyond the expected bounce."""


def fit_fraction(careers: Sequence[Career]) -> Fit | None:
    """The fixable fraction that fits these careers best, or None with too few players to fit at all."""
    careers = [career for career in careers if career.episodes or career.ordinary]
    practised = sum(bool(career.episodes) for career in careers)
    if min(practised, sum(bool(career.ordinary) for career in careers)) < FEWEST_PLAYERS:
        return None
    bounce = Bounce([career.ordinary for career in careers])
    followed = np.array([rows_of([one.stretch for one in career.episodes]).sum(0) for career in careers])
    worth = np.array([sum(one.whole_worth for one in career.episodes) for career in careers])

    def fraction(weights: Floats) -> float:
        # A ratio of totals, since a slope would be flattened by the noise in each estimate.
        return float(weights @ (followed[:, 3] - bounce.expected(followed, weights)) / (weights @ worth))

    episodes = [one for career in careers for one in career.episodes]
    rows = rows_of([one.stretch for one in episodes])
    changes = rows[:, 3] - bounce.expected(rows, bounce.everyone)
    return Fit(
        **vars(bounce.estimate(fraction, float(followed[:, 3].sum() / worth.sum()))),
        points=tuple((one.estimate, float(change)) for one, change in zip(episodes, changes, strict=True)),
    )

"""Learning the table of peers from players' archives."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression

from engine.skills.diagnosis import FEWEST_GAMES, Skill, skill_of
from engine.skills.expectations import REGRESSIONS, Regression
from engine.skills.games import SkillGame
from engine.skills.measure import Measure
from engine.skills.measures import MEASURES
from engine.skills.peers import Peers, PeerTable, Population
from engine.skills.sample import Sample

SPREADS = np.concatenate([[0], np.geomspace(0.01, 2, 70)])
"""The standard deviations that are tried."""


def fit_table(archives: Sequence[Sequence[SkillGame]]) -> PeerTable:
    """Each archive is one player's games in order, and is cut into an earlier and a later half."""
    everyone = Sample([game for games in archives for game in games])
    table = PeerTable({one.name: _coefficients(one, everyone) for one in REGRESSIONS}, {})
    pooled = Peers(everyone, table)
    for measure in MEASURES:
        table.populations[measure.key] = Population(
            round(measure.count(pooled).totals.difference().effect, 4)
        )
    halves = [
        [Peers(Sample(half), table) for half in (games[: len(games) // 2], games[len(games) // 2 :])]
        for games in archives
    ]
    return PeerTable(table.coefficients, {measure.key: _population(measure, halves) for measure in MEASURES})


def lasting_spread(effects: np.ndarray, variances: np.ndarray) -> float:
    """The likeliest standard deviation of what two halves share. Both arrays are [players, 2].

    Each half also drifts by itself, so that form, or a standard error that is too small, is not taken for it.
    """
    shared, drift = SPREADS[:, None, None] ** 2, SPREADS[None, :, None] ** 2
    first, second = (shared + drift + variances[:, half] for half in (0, 1))
    one, other = effects.T
    determinant = first * second - shared**2
    distance = (second * one**2 - 2 * shared * one * other + first * other**2) / determinant
    return float(SPREADS[(np.log(determinant) + distance).sum(2).min(1).argmin()])


def _coefficients(regression: Regression, sample: Sample) -> list[float]:
    outcomes, known = regression.outcomes(sample)
    inputs, share = regression.matrix(sample)[known], outcomes[known].astype(float)
    if not 0 < share.sum() < len(share):
        return [0.0] * inputs.shape[1]
    # A draw is half a success and half a failure.
    weights = np.concatenate([share, 1 - share])
    used = weights > 0
    fit = LogisticRegression(solver="newton-cholesky").fit(
        np.tile(inputs[:, 1:], (2, 1))[used], np.repeat([1, 0], len(share))[used], weights[used]
    )
    return [round(float(number), 4) for number in (*fit.intercept_, *fit.coef_[0])]


def _population(measure: Measure, halves: Sequence[Sequence[Peers]]) -> Population:
    pairs: list[list[Skill]] = [[skill_of(measure, half) for half in player] for player in halves]
    centre = pairs[0][0].population.centre
    pairs = [pair for pair in pairs if min(skill.games for skill in pair) >= FEWEST_GAMES]
    if not pairs:
        return Population(centre)
    effects = np.array([[skill.raw.effect for skill in pair] for pair in pairs])
    variances = np.array([[skill.raw.variance for skill in pair] for pair in pairs])
    return Population(centre, round(lasting_spread(effects, variances), 4), len(pairs))

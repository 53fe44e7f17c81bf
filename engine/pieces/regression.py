"""Logistic regression of the result on material, with the ratings' prediction as a fixed offset."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.pieces.material_counts import Positions

Numbers = NDArray[np.float64]

PER_ELO = math.log(10) / 400
RESAMPLES = 400
RIDGE = 1e-3
"""Keeps the fit finite when a piece was never missing, or always decided the game."""


@dataclass(frozen=True)
class Fit:
    games: int
    elo: Numbers
    """White's edge, then each column's worth, in rating points."""
    resampled: Numbers
    """[RESAMPLES, 1 + columns]"""


def fit_results(positions: Positions, rows: NDArray[np.bool_], columns: NDArray[np.int32]) -> Fit:
    """The regression over the chosen rows, among which every game weighs the same."""
    game = np.unique(positions.game[rows], return_inverse=True)[1]
    plies = positions.plies[rows]
    weight = plies / np.bincount(game, plies)[game]
    x = np.column_stack([np.ones(len(game)), columns[rows]])
    score, offset = positions.half_points[rows] / 2, PER_ELO * positions.rating_lead[rows]
    beta = np.zeros(x.shape[1])
    for _ in range(100):
        expected = (1 + np.tanh((offset + x @ beta) / 2)) / 2
        curvature = (x.T * (weight * expected * (1 - expected))) @ x + RIDGE * np.eye(len(beta))
        pulls = x * (weight * (score - expected))[:, None]
        step = np.linalg.solve(curvature, pulls.sum(0) - RIDGE * beta)
        # A full step can overshoot where ratings alone make a result nearly certain.
        beta += step / max(1, abs(step).max())
        if abs(step).max() < 1e-8:
            break
    by_game = np.column_stack([np.bincount(game, pull) for pull in pulls.T]).astype(np.float64)
    return Fit(len(by_game), beta / PER_ELO, (beta + _resampled_steps(by_game, curvature)) / PER_ELO)


def _resampled_steps(by_game: Numbers, curvature: Numbers) -> Numbers:
    """Each resample of the games is refitted by one Newton step from the full fit."""
    random, games = np.random.default_rng(0), len(by_game)
    extra = (np.bincount(random.integers(games, size=games), minlength=games) - 1.0 for _ in range(RESAMPLES))
    return np.linalg.solve(curvature, np.array([each @ by_game for each in extra]).T).T.astype(np.float64)

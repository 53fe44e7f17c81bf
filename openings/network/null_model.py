"""The bipartite configuration model: the most random network in which everyone keeps their degree."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]

TOLERANCE = 1e-9
"""The error allowed in an expected degree, relative to the real one."""
_MOST_STEPS = 200
_LONGEST_STEP = 4.0


@dataclass(frozen=True)
class NullModel:
    """Players of equal degree are one class with one unknown, and so are openings."""

    chance: Floats
    """The chance of a link, by (player class, opening class)."""
    players: Integers
    """How many players are in each player class."""
    player_class: Integers
    opening_class: Integers


def solve(player_degrees: Integers, opening_degrees: Integers) -> NullModel:
    """Solve the null model by Newton's method on log x and log y. No degree may be 0."""
    row_degrees, player_class, rows = np.unique(player_degrees, return_inverse=True, return_counts=True)
    column_degrees, opening_class, columns = np.unique(
        opening_degrees, return_inverse=True, return_counts=True
    )
    cells = np.outer(rows, columns)
    wanted = np.concatenate([row_degrees * rows, column_degrees * columns]).astype(np.float64)
    logs = np.log(np.concatenate([row_degrees, column_degrees]) / np.sqrt(player_degrees.sum()))

    def fit(at: Floats) -> tuple[Floats, Floats]:
        chance = expit(at[: len(rows), None] + at[None, len(rows) :])
        links = cells * chance
        return chance, wanted - np.concatenate([links.sum(axis=1), links.sum(axis=0)])

    chance, missing = fit(logs)
    for _ in range(_MOST_STEPS):
        if np.abs(missing / wanted).max() < TOLERANCE:
            return NullModel(chance, rows, player_class, opening_class)
        step = _newton_step(cells * chance * (1 - chance), missing)
        step *= min(1.0, _LONGEST_STEP / np.abs(step).max())
        error = np.linalg.norm(missing / wanted)
        chance, missing = fit(logs + step)
        while np.linalg.norm(missing / wanted) > error and np.abs(step).max() > TOLERANCE:
            step /= 2
            chance, missing = fit(logs + step)
        logs += step
    raise ArithmeticError("The null model did not converge.")


def _newton_step(variances: Floats, missing: Floats) -> Floats:
    hessian = np.block(
        [[np.diag(variances.sum(axis=1)), variances], [variances.T, np.diag(variances.sum(axis=0))]]
    )
    # Only the products x y are determined, and a full row has no finite x: the ridge keeps both solvable.
    hessian[np.diag_indices_from(hessian)] *= 1 + 1e-10
    hessian[np.diag_indices_from(hessian)] += 1e-12
    return np.linalg.solve(hessian, missing).astype(np.float64)

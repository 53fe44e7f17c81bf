"""Non-homogeneous economic fitness and complexity (NHEFC)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from openings.network.null_model import Floats

DELTA = 1e-3
TOLERANCE = 1e-9
"""The largest relative change of any opening in the last iteration."""
MOST_ITERATIONS = 50_000


@dataclass(frozen=True)
class Complexity:
    openings: Floats
    """Q, scaled to mean 1."""
    fitness: Floats
    """Each player's F less delta squared, kept apart because it can be far the smaller of the two."""
    iterations: int


def frequencies(games: sparse.csr_array) -> sparse.csr_array:
    """Each player's row scaled to sum to 1."""
    shares = games.data / np.repeat(games.sum(axis=1), np.diff(games.indptr))
    return sparse.csr_array((shares, games.indices, games.indptr), shape=games.shape)


def nhefc(weights: sparse.csr_array) -> Complexity:
    """Fitness and complexity. `weights` is N, players by openings, with no empty row or column."""
    by_opening = weights.T.tocsr()
    excess = np.ones(weights.shape[1])  # P - 1
    iterations, change = 0, np.inf
    while change > TOLERANCE and iterations < MOST_ITERATIONS:
        fitness = weights @ (1 / (1 + excess))
        previous, excess = excess, by_opening @ (1 / (DELTA**2 + fitness))
        iterations, change = iterations + 1, np.abs(excess / previous - 1).max()
    return Complexity(1 / excess / np.mean(1 / excess), weights @ (1 / (1 + excess)), iterations)

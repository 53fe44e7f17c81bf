"""Which openings share more players than chance explains."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from openings.network.null_model import Floats, Integers, solve

LEAST_Z = 2.0
LEAST_SHARED = 5
"""The fewest shared players in a link. With an expectation near 0, one or two would pass any z."""


@dataclass(frozen=True)
class Pairs:
    """Pairs of openings that share a player, each once."""

    first: Integers
    second: Integers
    shared: Integers
    expected: Floats
    variance: Floats

    @property
    def z(self) -> Floats:
        return (self.shared - self.expected) / np.sqrt(np.maximum(self.variance, 1e-9))

    def significant(self) -> "Pairs":
        kept = (self.z > LEAST_Z) & (self.shared >= LEAST_SHARED)
        return Pairs(
            self.first[kept], self.second[kept], self.shared[kept], self.expected[kept], self.variance[kept]
        )

    def components(self, openings: int) -> int:
        graph = sparse.coo_array((self.shared, (self.first, self.second)), shape=(openings, openings))
        return int(connected_components(graph.tocsr(), directed=False)[0])


def binary(games: sparse.csr_array) -> sparse.csr_array:
    return sparse.csr_array((np.ones(games.nnz), games.indices, games.indptr), shape=games.shape)


def pairs_of(games: sparse.csr_array) -> Pairs:
    """The linked openings.

    `games` is players by openings, with no empty row or column; only played or not counts.
    """
    played = binary(games)
    model = solve(np.diff(played.indptr).astype(np.int64), np.bincount(played.indices))
    together = sparse.triu(played.T @ played, k=1).tocoo()
    first, second = together.row.astype(np.int64), together.col.astype(np.int64)
    classes = model.opening_class[first], model.opening_class[second]

    def summed(chance: Floats) -> Floats:
        by_pair: Floats = (chance.T @ (model.players[:, None] * chance))[classes]
        return by_pair

    expected = summed(model.chance)
    return Pairs(first, second, together.data.astype(np.int64), expected, expected - summed(model.chance**2))

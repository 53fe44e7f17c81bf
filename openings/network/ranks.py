"""Percentiles of complexity, and the rank correlation of fitness with rating."""

import numpy as np

from openings.network.bands import COHORTS
from openings.network.null_model import Floats
from openings.network.values import Correlation

LEAST_PLAYERS = 3


def percentiles(values: Floats) -> Floats:
    """Equal values share the middle of their places."""
    _, group, sizes = np.unique(values, return_inverse=True, return_counts=True)
    middles = (np.cumsum(sizes) - sizes / 2) / len(values)
    return np.asarray(middles[group], np.float64)


def correlations(fitness: Floats, ratings: Floats, games: Floats) -> tuple[Correlation, ...]:
    """The correlations of fitness with rating. `ratings` is NaN for a player who has none."""
    # Rounding error must not order players whose fitness is the same.
    fitness = np.log(fitness).round(9).astype(np.float64)
    cohorts = ((least, (games >= least) & ~np.isnan(ratings)) for least in COHORTS)
    return tuple(_correlation(least, fitness[kept], ratings[kept], games[kept]) for least, kept in cohorts)


def _correlation(least_games: int, *columns: Floats) -> Correlation:
    players = len(columns[0])
    if players < LEAST_PLAYERS:
        return Correlation(least_games, players, None, None)
    fitness, rating, games = (percentiles(column) - 0.5 for column in columns)
    controlled = _cosine(_without(fitness, games), _without(rating, games))
    return Correlation(least_games, players, _cosine(fitness, rating), controlled)


def _without(ranks: Floats, control: Floats) -> Floats:
    spread = float(control @ control)
    return ranks - control * float(ranks @ control) / spread if spread > 1e-12 else ranks


def _cosine(one: Floats, other: Floats) -> float | None:
    lengths = float(np.linalg.norm(one)), float(np.linalg.norm(other))
    return round(float(one @ other) / (lengths[0] * lengths[1]), 4) if min(lengths) > 1e-9 else None

"""From the matrix to the filtered network and complexity, at the paper's size, beside the bicm package."""

import contextlib
import multiprocessing
import resource
import sys
import time
from importlib import import_module
from typing import Any

import click
import numpy as np
from scipy import sparse
from scipy.special import ndtr

from openings.network.complexity import frequencies, nhefc
from openings.network.similarity import LEAST_SHARED, LEAST_Z, binary, pairs_of

GAMES_A_PLAYER = 7
"""The paper has 1.3 million games, each with two players."""
TASTES = 8

Edges = set[tuple[int, int]]


def simulate(players: int, openings: int) -> sparse.csr_array:
    """Openings are popular by Zipf's law, and each player prefers one of a few families."""
    chance = np.random.default_rng(0)
    owner = np.repeat(np.arange(players), chance.geometric(1 / GAMES_A_PLAYER, players))
    taste, family = chance.integers(TASTES, size=players)[owner], chance.integers(TASTES, size=openings)
    chosen = np.empty_like(owner)
    for one in range(TASTES):
        weights = np.where(family == one, 8, 1) / np.arange(1, openings + 1)
        chosen[taste == one] = chance.choice(openings, (taste == one).sum(), p=weights / weights.sum())
    return sparse.coo_array((np.ones(len(owner)), (owner, chosen)), shape=(players, openings)).tocsr()


def ours(games: sparse.csr_array) -> Edges:
    pairs = pairs_of(games).significant()
    return set(zip(pairs.first.tolist(), pairs.second.tolist(), strict=True))


def with_bicm(games: sparse.csr_array) -> Edges:
    graph = _solved_by_bicm(games)
    graph.compute_projection(rows=False, approx_method="normal", threads_num=1, progress_bar=False)
    # For the normal method bicm gives the lower tail, with a continuity correction of a half.
    return {
        (min(one, other), max(one, other))
        for one, tails in graph.cols_pvals.items()
        for other, tail in tails.items()
        if tail > ndtr(LEAST_Z) and graph.v_adj_list[one][other] >= LEAST_SHARED
    }


def with_bicm_and_numpy(games: sparse.csr_array) -> Edges:
    """bicm only solves the model, and matrix products give the z-scores."""
    graph, played = _solved_by_bicm(games), binary(games)
    chance = np.outer(graph.x, graph.y)
    chance /= 1 + chance
    shared, expected = (played.T @ played).toarray(), chance.T @ chance
    chance **= 2
    z = (shared - expected) / np.sqrt(expected - chance.T @ chance)
    return {
        (one, other)
        for one, other in np.argwhere(np.triu((z > LEAST_Z) & (shared >= LEAST_SHARED), 1)).tolist()
    }


def _solved_by_bicm(games: sparse.csr_array) -> Any:
    graph = import_module("bicm").BipartiteGraph(biadjacency=sparse.csr_matrix(binary(games), dtype=np.int64))
    graph.solve_tool(light_mode=True)
    return graph


def _measure(method: Any, players: int, openings: int) -> tuple[Edges, str]:
    with contextlib.redirect_stdout(sys.stderr):
        # A small run first, so that imports and compilation are not timed.
        method(simulate(2000, 20))
        games = simulate(players, openings)
        wall, cpu = time.perf_counter(), time.process_time()
        # bicm has no complexity, so every method is charged for ours.
        edges, iterations = method(games), nhefc(frequencies(games)).iterations
        wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    return edges, f"{cpu:.2f} s CPU, {wall:.2f} s wall, peak {megabytes:,.0f} MB, {iterations} iterations"


@click.command()
@click.option("--players", default=373_000)
@click.option("--openings", default=144)
def main(players: int, openings: int) -> None:
    first = None
    for method in (ours, with_bicm, with_bicm_and_numpy):
        # A process each, for its own peak of memory.
        with multiprocessing.get_context("spawn").Pool(1) as pool:
            edges, cost = pool.apply(_measure, (method, players, openings))
        first = first or edges
        print(
            f"{method.__name__}: {cost}, {len(edges):,} edges, {len(edges ^ first)} unlike ours", flush=True
        )


if __name__ == "__main__":
    main()

import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy import sparse, stats

from openings.network.complexity import DELTA, frequencies, nhefc
from openings.network.files import pack, shipped, unpack
from openings.network.null_model import solve
from openings.network.ranks import correlations
from openings.network.similarity import pairs_of
from openings.pages.origin import origin_of
from tests.openings.made_up import ITALIAN, SCOTCH, network_of, record, two_schools

REFERENCE = np.array([list(map(float, row)) for row in ("1100", "1110", "1000", "0011", "1101", "0100")])


def chances(matrix):
    model = solve(matrix.sum(axis=1).astype(int), matrix.sum(axis=0).astype(int))
    return model.chance[np.ix_(model.player_class, model.opening_class)]


def random_matrix():
    chance = np.random.default_rng(0)
    matrix = chance.random((300, 20)) < np.outer(chance.random(300), chance.random(20))
    return matrix[matrix.any(axis=1)][:, matrix.any(axis=0)].astype(int)


def test_complexity_and_fitness_match_the_reference_values():
    found = nhefc(sparse.csr_array(REFERENCE))
    fitness = found.fitness + DELTA**2
    assert found.openings == pytest.approx([0.37716, 0.37716, 1.62284, 1.62284], abs=1e-5)
    assert fitness / fitness.mean() == pytest.approx(
        [0.6, 1.38166, 0.41834, 1.79999, 1.38166, 0.41834], abs=1e-5
    )


def test_the_first_pair_matches_the_reference_values():
    pairs = pairs_of(sparse.csr_array(REFERENCE))
    (at,) = np.flatnonzero((pairs.first == 0) & (pairs.second == 1))
    found = pairs.shared[at], pairs.expected[at], pairs.variance[at], pairs.z[at]
    assert found == pytest.approx((3, 2.92123, 1.07977, 0.0758), abs=1e-4)


@settings(max_examples=150)
@given(arrays(bool, st.tuples(st.integers(1, 12), st.integers(1, 8))).filter(np.any))
def test_the_null_model_keeps_every_degree_even_with_full_rows_and_columns(matrix):
    matrix = matrix[matrix.any(axis=1)][:, matrix.any(axis=0)]
    assert chances(matrix).sum(axis=1) == pytest.approx(matrix.sum(axis=1), rel=1e-6)
    assert chances(matrix).sum(axis=0) == pytest.approx(matrix.sum(axis=0), rel=1e-6)
    assert np.isfinite(pairs_of(sparse.csr_array(matrix.astype(float))).z).all()


def test_the_null_model_agrees_with_the_bicm_package():
    bicm = pytest.importorskip("bicm", reason="it is in the benchmark extra")
    matrix = random_matrix()
    theirs = bicm.BipartiteGraph(biadjacency=matrix).get_bicm_matrix()
    assert np.abs(chances(matrix) - theirs).max() < 1e-6


def test_how_often_an_opening_is_played_changes_complexity_but_not_the_edges():
    once = sparse.csr_array(random_matrix().astype(float))
    often = once.copy()
    often.data *= np.random.default_rng(1).integers(1, 50, once.nnz)
    assert pairs_of(often).z == pytest.approx(pairs_of(once).z)
    assert frequencies(often).sum(axis=1) == pytest.approx(1)
    assert nhefc(frequencies(often)).openings != pytest.approx(nhefc(frequencies(once)).openings)


def test_two_schools_are_linked_within_and_left_apart(schools):
    assert (schools.players, len(schools.nodes), schools.components, len(schools.edges)) == (300, 8, 2, 12)
    for one, other, z, _ in schools.edges:
        assert z > 2
        assert len({schools.nodes[at].opening.moves[0] == "e2e4" for at in (one, other)}) == 1
    assert np.mean([node.complexity for node in schools.nodes]) == pytest.approx(1)


def test_two_shared_players_make_no_edge_however_unlikely():
    rows = np.array([[1, 1, 0, 0]] * 2 + [[0, 0, 1, 0], [0, 0, 0, 1]] * 100, float)
    pairs = pairs_of(sparse.csr_array(rows))
    assert pairs.z[0] > 2
    assert not len(pairs.significant().z)


def test_an_opening_with_one_player_is_left_out_of_a_large_network(schools):
    network = network_of([*two_schools(), record("h4 e5", white="Loner", black="?")])
    assert (network.players, network.index) == (schools.players, schools.index)


def test_folding_in_batches_gives_the_same_network():
    games = sorted(two_schools(60), key=lambda game: game.started)
    whole, batched = network_of(games), network_of(games, batch=17)
    assert batched.edges == whole.edges
    assert [node.complexity for node in batched.nodes] == pytest.approx(
        [node.complexity for node in whole.nodes]
    )
    assert batched.correlations == whole.correlations


@pytest.mark.parametrize("batch", [7, 1000])
def test_one_specialist_is_not_taken_for_an_openings_results(batch):
    games = [record(ITALIAN, "1-0", day, "Specialist", "?") for day in range(60)]
    network = network_of([*games, record(SCOTCH, black="?")], batch=batch)
    italian = network.node_named("Italian Game")
    assert (italian.games, italian.bands[1].surplus.count, italian.bands[1].surplus.value) == (60, 20, 0.5)
    assert [stage.count for stage in network.learning] == [0, 0, 0, 30]


def test_complexity_is_given_only_for_the_bands_that_play_an_opening(schools):
    assert [band.percentile is not None for band in schools.node_named("Italian Game").bands] == [
        0,
        1,
        0,
        0,
        0,
    ]


def test_a_link_with_rating_that_games_played_explain_goes_with_the_control():
    chance = np.random.default_rng(0)
    games = chance.integers(1, 500, 2000).astype(float)
    fitness, ratings = games + chance.uniform(0, 100, 2000), games + chance.uniform(0, 100, 2000)
    ratings[0] = math.nan
    found = correlations(fitness, ratings, games)[0]
    assert found.players == 1999
    assert found.plain == pytest.approx(stats.spearmanr(fitness[1:], ratings[1:]).statistic, abs=1e-4)
    assert found.plain > 0.9 > 0.1 > abs(found.controlled)


def test_a_packed_network_holds_no_name_and_comes_back_whole(schools):
    assert unpack(pack(schools)) == schools
    assert "player1" not in repr(schools)


def test_the_shipped_network_is_mostly_club_players_and_has_both_colours():
    assert not origin_of(shipped()).mostly_masters
    assert min(Counter(node.opening.white for node in shipped().nodes).values()) > 100

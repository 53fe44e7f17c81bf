import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.chances import MATE, calibrated, win_chance
from engine.review import deepening
from engine.review.decisive import Ruling, decisive_move, turning_points
from engine.review.findings import Verdict
from engine.uci.versions import fit_for

games = st.lists(st.floats(2.5, 97.5), min_size=1, max_size=60)
excuses = st.sets(st.integers(1, 60))
seeded = settings(derandomize=True, deadline=None, database=None)


def on_own_moves(*chances):
    """The player moves first, and the opponent's replies change nothing."""
    return [chances[0], *(chance for chance in chances[1:] for _ in range(2))]


def test_no_move_lost_a_game_that_ended_in_a_playable_position():
    assert decisive_move(on_own_moves(50, 5, 35), True) == Ruling(Verdict.ENDING)


def test_the_largest_drop_after_the_last_playable_position_is_decisive():
    assert decisive_move(on_own_moves(50, 34, 5), True) == Ruling(Verdict.MOVE, 3)


def test_a_blunder_that_went_unpunished_is_a_turning_point_and_not_decisive():
    chances = [50, 5, 50, 30, 30]
    assert decisive_move(chances, True).ply == 3
    assert turning_points(chances, True, blameless={3}) == [1]


def test_the_fall_from_a_win_is_blamed_rather_than_the_last_slip():
    assert decisive_move(on_own_moves(95, 45, 40, 36, 30), True).ply == 1


def test_a_slide_with_no_large_drop_blames_no_move():
    assert decisive_move(on_own_moves(50, 42, 34, 26, 18, 10), True) == Ruling(Verdict.GRADUAL)


def test_blame_moves_earlier_when_the_largest_drop_was_a_forced_move():
    assert decisive_move(on_own_moves(52, 40, 5), True, blameless={3}).ply == 1


def test_only_the_three_largest_drops_are_turning_points():
    assert turning_points([50, 30, 50, 34, 50, 10, 50, 20], True) == [1, 5, 7]


@seeded
@given(games, st.booleans(), excuses)
def test_a_decisive_move_is_the_losers_own_free_choice_and_a_real_drop(chances, moves_first, blameless):
    ruling = decisive_move(chances, moves_first, blameless)
    assert (ruling.verdict is Verdict.ENDING) == (chances[-1] >= 35)
    assert (ruling.verdict is Verdict.MOVE) == (ruling.ply is not None)
    if ruling.ply:
        assert ruling.ply % 2 == moves_first
        assert ruling.ply not in blameless
        assert chances[ruling.ply - 1] - chances[ruling.ply] >= 10
        assert max(chances[ruling.ply :]) < 50


@seeded
@given(games, st.booleans())
def test_nothing_before_the_last_level_position_changes_the_ruling(earlier, moves_first):
    ending = [60, 60, 20] if len(earlier) % 2 == moves_first else [60, 20, 20]
    ply = len(earlier) + ending.index(20)
    assert decisive_move([*earlier, *ending], moves_first).ply == ply


@seeded
@given(games, st.booleans(), excuses)
def test_turning_points_are_at_most_three_of_the_players_blunders_in_order(chances, moves_first, blameless):
    plies = turning_points(chances, moves_first, blameless)
    assert len(plies) <= 3
    assert plies == sorted(set(plies) - blameless)
    assert all(ply % 2 == moves_first and chances[ply - 1] - chances[ply] >= 15 for ply in plies)


@seeded
@given(st.integers(-MATE, MATE))
def test_the_two_players_chances_add_up_to_a_hundred(cp):
    assert win_chance(cp) + win_chance(-cp) == pytest.approx(100)


def test_win_chance_follows_the_lichess_curve_and_a_mate_counts_as_the_cap():
    assert win_chance(300) == pytest.approx(75.11, abs=0.01)
    assert win_chance(MATE - 1) == win_chance(1000) == pytest.approx(97.54, abs=0.01)


@seeded
@given(st.integers(-5000, 5000), st.sampled_from(["Stockfish 14.1", "Stockfish 15.1", "Stockfish 17"]))
def test_calibration_keeps_the_order_of_scores_and_favours_neither_side(cp, name):
    scale = fit_for(name).scale
    assert calibrated(cp, scale) <= calibrated(cp + 1, scale)
    assert calibrated(-cp, scale) == -calibrated(cp, scale)


@pytest.mark.parametrize("moves_first", [True, False])
def test_the_rule_for_many_versions_at_once_is_the_same_rule(moves_first):
    walks = np.clip(50 + np.random.default_rng(0).normal(-1.5, 8, (400, 21)).cumsum(axis=1), 0, 100)
    codes = {Verdict.GRADUAL: deepening.GRADUAL, Verdict.ENDING: deepening.ENDING}
    one_by_one = [decisive_move(list(walk), moves_first, {7, 8}) for walk in walks]
    assert {ruling.verdict for ruling in one_by_one} == {Verdict.MOVE, *codes}
    assert deepening.rulings(walks, moves_first, {7, 8}).tolist() == [
        one.ply or codes[one.verdict] for one in one_by_one
    ]

import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.habits import HABITS
from engine.skills.circumstances import patterns_of
from engine.skills.diagnosis import Verdict, diagnose
from engine.skills.games import in_sittings
from engine.skills.habit_slips import KINDS, habit_slips
from engine.skills.measures import MEASURES
from engine.skills.peers import shipped_table
from engine.skills.sample import Sample
from tests.engine.skills.simulated import game_of

NOON = dt.datetime(2024, 1, 1, 12, tzinfo=dt.UTC)
CLOCK = {"left": 200, "spent": 9, "usual": 10, "spread": 0.6}


def counted(key, *games):
    skill = next(skill for skill in diagnose(games) if skill.measure.key == key)
    return round(skill.raw.observed, 1), skill.chances


@pytest.mark.parametrize(
    ("key", "situation", "otherwise"),
    [
        ("opening", {"phase": 0}, {}),
        ("middlegame", {}, {"phase": 2}),
        ("endgame", {"phase": 2}, {}),
        ("ahead", {"chance": 70}, {}),
        ("level", {}, {"chance": 70}),
        ("behind", {"chance": 30}, {}),
        ("after_a_slip", {"lost_before": 10}, {"lost_before": 9}),
        ("punishing", {"gift": 10}, {"gift": 9}),
        ("under_attack", {"threatened": True}, {}),
        ("easy_moves", {"risk": 0.005}, {"risk": 0.4}),
    ],
)
def test_a_measure_counts_the_slips_of_its_own_situation(key, situation, otherwise):
    game = game_of(situation | {"lost": 10}, situation | {"lost": 9.9}, otherwise | {"lost": 30})
    assert counted(key, game) == (1, 2)


def test_a_move_in_a_game_that_is_already_decided_is_no_chance_to_slip():
    assert counted("all_moves", game_of({"chance": 97, "lost": 11}, {"chance": 11, "lost": 10}, {})) == (0, 1)


def test_at_once_means_far_faster_than_peers_with_time_in_hand():
    slip = CLOCK | {"lost": 20}
    game = game_of(
        slip | {"spent": 4},
        slip | {"spent": 5},
        slip | {"spent": 1, "left": 100},
        slip | {"spent": 0, "usual": 2},
    )
    assert counted("moving_at_once", game) == (1, 2)


def test_time_trouble_starts_under_a_tenth_of_the_clock():
    assert counted(
        "time_trouble", game_of(CLOCK | {"lost": 20, "left": 29}, CLOCK | {"lost": 20, "left": 30})
    ) == (1, 2)


def test_only_hard_moves_count_toward_the_time_on_hard_moves():
    game = game_of(CLOCK | {"risk": 0.6, "spent": 3}, CLOCK | {"risk": 0.01, "spent": 40})
    assert counted("hard_moves", game) == counted("time_sharing", game) == (3, 1)


def test_a_game_is_one_to_convert_or_save_only_if_it_stood_so_for_two_turns():
    won, lost = {"chance": 85}, {"chance": 15}
    games = game_of(won, won, points=0.5), game_of(won, {}, won), game_of(won, lost, lost, points=1)
    assert counted("converting", *games) == (0.5, 1)
    assert counted("saving", *games) == (1, 1)


def test_a_long_pause_ends_a_sitting_and_a_loss_does_not_reach_across_it():
    minutes = (100, 40, 30, 20, 10, 0)
    games = in_sittings([game_of({"lost": 20}, started=NOON + dt.timedelta(minutes=one)) for one in minutes])
    assert [game.place for game in games] == [1, 5, 4, 3, 2, 1]
    assert counted("after_a_loss", *games) == (4, 4)
    assert counted("long_sitting", *games) == (1, 1)


def test_colour_counts_the_games_with_black():
    assert counted("colour", game_of({"lost": 20}, {}), game_of({"lost": 20}, white=True)) == (1, 2)


def test_games_with_no_clock_and_no_time_of_day_list_no_measure_that_needs_them():
    keys = {skill.measure.key for skill in diagnose([game_of({}, {"lost": 20})])}
    assert "middlegame" in keys
    assert not keys & {
        "moving_at_once",
        "hard_moves",
        "time_sharing",
        "time_trouble",
        "after_a_loss",
        "long_sitting",
    }


def test_the_shipped_table_knows_every_measure_and_every_named_habit_exists():
    assert list(shipped_table().populations) == [measure.key for measure in MEASURES]
    assert {measure.habit for measure in MEASURES if measure.habit} | set(KINDS) <= {
        one.key for one in HABITS
    }


def test_a_slip_counts_toward_each_habit_whose_kind_it_is():
    hung = {"lost": 30, "leaves_piece": True, "threatened": True}
    (found,) = habit_slips(Sample([game_of(hung, {"lost": 30, "phase": 2}, {})]))
    assert (found["threat_response"], found["hanging_piece"], found["endgame_technique"]) == (
        (1, 1),
        (1, 3),
        (1, 1),
    )
    assert "rushing" not in found


def test_a_card_says_where_its_losses_happen_but_not_what_its_habit_implies():
    fast = CLOCK | {"phase": 0, "spent": 2.5, "lost": 40}
    games = [game_of(fast if n < 7 else CLOCK, *[CLOCK] * 9, id=n, white=n % 2 == 0) for n in range(11)]

    def said(habit):
        return [one.sentence for one in patterns_of(Sample(games), habit, dict.fromkeys(range(11), 2))]

    assert said("hanging_piece") == [
        "7 of these 11 came in the opening.",
        "7 of these 11 were played in under 3 seconds, with time in hand.",
    ]
    assert "7 of these 11 came in the opening." not in said("opening_prep")


any_move = st.fixed_dictionaries(
    {
        "phase": st.integers(0, 2),
        "chance": st.floats(2, 98),
        "lost": st.floats(-20, 90),
        "risk": st.floats(0, 1),
    },
    optional={"left": st.floats(0, 400), "spent": st.floats(0, 200), "usual": st.floats(0, 60)},
)


@given(st.lists(st.lists(any_move, max_size=4), max_size=3))
def test_any_few_games_give_finite_figures_and_no_finding(games):
    for skill in diagnose([game_of(*moves) for moves in games]):
        low, high = skill.interval
        assert -20 < low <= skill.effect <= high < 20
        assert skill.verdict == Verdict.TYPICAL
        assert "nan" not in skill.sentence

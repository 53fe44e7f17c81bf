import numpy as np
import pytest

from coaching.reviews.tagging import FOCUSES
from engine.skills import focus_tests
from engine.skills.change import Change, change_between, score_of
from engine.skills.peers import Peers, shipped_table
from engine.skills.sample import Sample
from tests.engine.skills.simulated import game_of, player_games

THREAT = {"threatened": True, "risk": 0.4}


def found(focus, games):
    return focus_tests.Tests(focus, Peers(Sample(games), shipped_table()))


@pytest.mark.parametrize(
    ("move", "mark"),
    [
        (THREAT, "met"),
        (THREAT | {"lost": 25}, "missed"),
        (THREAT | {"lost": 8}, None),
        (THREAT | {"risk": 0.005}, None),
        (THREAT | {"chance": 3}, None),
        (THREAT | {"gift": 30, "lost": 25}, None),
        ({"risk": 0.4, "lost": 25}, None),
    ],
)
def test_a_threat_is_a_test_only_if_it_could_have_cost_the_game_and_the_answer_is_clear(move, mark):
    tests = found("threat_response", [game_of(move)])
    assert (tests.met[0], tests.missed[0]) == (mark == "met", mark == "missed")


def test_a_slip_of_another_kind_is_neither_met_nor_missed():
    tests = found(
        "hanging_piece", [game_of(THREAT | {"lost": 25}, THREAT | {"lost": 25, "leaves_piece": True})]
    )
    assert (list(tests.met), list(tests.missed)) == ([False, False], [False, True])


def test_every_focus_has_tests_and_no_games_give_none():
    assert {score_of(found(focus, []).totals).tests for focus in FOCUSES} == {0}


@pytest.mark.parametrize(
    ("games", "times", "change"),
    [(80, 0.4, Change.BETTER), (80, 1, Change.UNCLEAR), (80, 1.7, Change.WORSE), (9, 0, None)],
)
def test_a_change_is_called_only_beyond_luck(games, times, change):
    totals = found("checking", player_games(80) + player_games(games, slips=lambda _: times, seed=1)).totals
    before = np.arange(80 + games) < 80
    assert change_between(totals, before, ~before) == change


def test_easier_positions_are_no_progress():
    def run(risk, missed):
        return [game_of(*[{"risk": risk, "lost": 25 * (at < missed)} for at in range(10)])] * 60

    hard, easy = (found("checking", run(risk, 0)).peers_miss.mean() for risk in (0.7, 0.4))
    totals = found("checking", run(0.7, round(10 * hard)) + run(0.4, int(np.ceil(10 * easy)))).totals
    before = np.arange(120) < 60
    assert score_of(totals, ~before).part > score_of(totals, before).part + 0.1
    assert change_between(totals, before, ~before) == Change.UNCLEAR


def test_each_game_tests_the_clock_once_at_its_last_open_move():
    timed = {"spent": 1, "usual": 2, "their_left": 100}
    ample, short = timed | {"left": 200}, timed | {"left": 5}
    games = game_of(ample, short, short), game_of(ample, ample, short | {"chance": 99}), game_of({})
    totals = found("time_trouble", games).totals
    assert (list(totals.chances), list(totals.observed)) == ([1, 1, 0], [1, 0, 0])

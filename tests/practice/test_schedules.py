import datetime as dt
from zoneinfo import ZoneInfo

import pytest
from django.utils import timezone

from engine.drills.problem import Kind
from games.editing import delete_game
from practice.answering import take_answer
from practice.day import day_of
from practice.drills import fresh_drills
from practice.kinds.kind import Answer
from practice.models import Attempt
from practice.own_positions import store_own
from practice.under_way import start_clock
from tests.coaching.made_up import store
from tests.practice.positions import BISHOP_ATTACKED, add_drill, solve, unscored_drill


@pytest.fixture
def at(monkeypatch, player):
    """Sets the clock, in the player's time zone."""

    def set_clock(zone, *moment, fold=0):
        player.time_zone = zone
        then = dt.datetime(*moment, fold=fold, tzinfo=ZoneInfo(zone)).astimezone(dt.UTC)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return set_clock


def test_answering_a_little_earlier_each_time_does_not_stunt_the_intervals(player, at):
    at("UTC", 2026, 3, 1, 20, 0)
    drill, intervals = unscored_drill(player, "rushing"), []
    for minutes_earlier in (10, 20, 30, 40):
        assert solve(drill).counted
        intervals.append((drill.due - player.today).days)
        at("UTC", *drill.due.timetuple()[:3], 19, 60 - minutes_earlier)
    assert intervals == sorted(set(intervals)) and intervals[0] >= 2 and intervals[-1] > 150


@pytest.mark.parametrize(
    ("first", "second"),
    [((2026, 6, 1, 16, 50), (2026, 6, 1, 17, 10)), ((2026, 11, 1, 0, 10), (2026, 11, 1, 23, 50))],
    ids=["across midnight in Greenwich", "on the 25-hour day"],
)
def test_a_drill_counts_once_on_the_players_own_day(player, at, first, second):
    at("America/Los_Angeles", *first)
    player.save()
    drill = unscored_drill(player, "rushing")
    take_answer(drill, Answer())
    at("America/Los_Angeles", *second)
    assert not solve(drill).counted
    assert day_of(player).done == 1
    at("America/Los_Angeles", *second[:2], 2, 0, 5)
    assert solve(drill).counted


def test_a_reload_does_not_restart_a_timed_drills_clock(player, at):
    drill = add_drill(player, BISHOP_ATTACKED, Kind.QUICK)
    readings = []
    for moment in ((1, 9, 0, 0), (1, 9, 0, 7), (2, 9, 0, 0)):
        at("UTC", 2026, 3, *moment)
        readings.append(start_clock(drill))
    assert readings == [0, 7, 0]


def test_a_position_that_two_habits_share_comes_up_once_a_day(player):
    drills = [unscored_drill(player, habit) for habit in ("rushing", "time_trouble")]
    player.schedules.update(answered_on="2020-01-01", due="2020-01-02", stability=1, difficulty=5)
    solve(drills[0])
    assert day_of(player).next is None


def test_an_exercise_and_its_answers_outlive_their_game(player, signed_in):
    old, new = store(player, ["rushing", "rushing"])
    problem = unscored_drill(player, "bad_trade").exercise.problem
    answered, fresh = (store_own(old, 0, habit, problem) for habit in ("rushing", "king_safety"))
    solve(answered)
    delete_game(old)
    assert Attempt.objects.get().schedule == answered
    assert signed_in.get(answered.get_absolute_url()).status_code == 200
    assert not fresh_drills(player.pk, ["king_safety"])
    assert (
        store_own(new, 0, "king_safety", problem) == fresh == fresh_drills(player.pk, ["king_safety"]).get()
    )

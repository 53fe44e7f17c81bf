import datetime as dt
from dataclasses import replace

import chess
import pytest
from django.utils import timezone

from coaching.models import Commitment
from engine.drills.problem import Goal, Grade, Kind
from games.importing import start_import
from practice.day import day_of
from practice.kinds.playout import KEEPING_MOVES
from practice.models import Attempt, Exercise, Schedule
from tests.practice.positions import (
    BISHOP_ATTACKED,
    LUCENA,
    QUEEN_ENDING,
    add_drill,
    play_out,
    solve,
    unscored_drill,
)
from tests.short_games import HUNG_QUEENS, IGNORED_THREAT, pgn


@pytest.fixture
def days_pass(monkeypatch):
    def move_on(days):
        then = timezone.now() + dt.timedelta(days=days)
        monkeypatch.setattr(timezone, "now", lambda: then)

    return move_on


def practise_a_day(player):
    drills = []
    while (day := day_of(player)).next and not day.is_full:
        drills.append(day.next)
        assert solve(Schedule.objects.get(pk=day.next.pk)).counted
    return drills


def add_many(player, numbers, **fields):
    for number in numbers:
        unscored_drill(player, "threat_response", chess.STARTING_FEN[:-1] + str(number), **fields)


@pytest.mark.any_database
def test_starting_on_a_habit_prepares_the_players_own_positions(signed_in, player, run_jobs):
    games = pgn(IGNORED_THREAT, day=1) + pgn(HUNG_QUEENS[0], day=2, opponent="Cy")
    start_import(player.pk, "games.pgn", [games.encode()])
    run_jobs()
    assert "Preparing" in signed_in.post("/practice/habits/threat_response/", follow=True).text
    run_jobs()
    page = signed_in.get(f"/practice/{Schedule.objects.get(exercise__source='game').pk}/")
    question = page.context["question"]
    assert (question["kind"], question["fen"]) == ("threat", BISHOP_ATTACKED[0])
    assert "accepted" not in page.text
    assert f'[FEN "{BISHOP_ATTACKED[0]}"]' in signed_in.get("/practice/pgn/").text

    signed_in.post(f"/games/{Exercise.objects.get(source='game').game_id}/correct/", {"habits": []})
    run_jobs()
    assert signed_in.get("/practice/").context["question"]["from_library"]


@pytest.mark.parametrize(
    ("kind", "body", "grade", "words"),
    [
        (Kind.MOVE, {"move": "g4e6"}, "good", "is a good move"),
        (Kind.MOVE, {"move": "a7a6"}, "wrong", "Your bishop on g4 was attacked"),
        (Kind.MOVE, {}, "wrong", "Here is the answer"),
        (Kind.THREAT, {"move": "g4e6", "threat": "h3g4"}, "good", "is a good move"),
        (Kind.THREAT, {"move": "g4e6"}, "wrong", "misread the threat"),
        (Kind.QUICK, {"move": "g4e6", "seconds": 5}, "good", "is a good move"),
        (Kind.QUICK, {"move": "g4e6", "seconds": 13}, "wrong", "time was up"),
        (Kind.SLOW, {"move": "g4e6", "seconds": 2}, "close", "before the bar was full"),
        (Kind.SLOW, {"move": "a7a6", "seconds": 2}, "close", "before the bar was full"),
        (Kind.SLOW, {"move": "g4e6", "seconds": 15}, "good", "is a good move"),
    ],
)
@pytest.mark.any_database
def test_each_kind_of_drill_trains_its_habit(player, answer, kind, body, grade, words):
    mark = answer(add_drill(player, BISHOP_ATTACKED, kind), **body).json()
    assert mark["grade"] == grade
    assert words in mark["text"]
    counted = list(Attempt.objects.values_list("correct", flat=True))
    assert counted == {"good": [True], "wrong": [False], "close": []}[grade]


def test_only_the_first_answer_counts_and_a_miss_comes_back_sooner(player, answer):
    missed, found = (
        add_drill(player, BISHOP_ATTACKED, Kind.MOVE, habit, source=Exercise.Source.COACH)
        for habit in ("rushing", "bad_trade")
    )
    assert answer(missed, move="a7a6").json()["counted"]
    assert not answer(missed, move="g4e6").json()["counted"]
    answer(found, move="g4e6")
    first, second = Schedule.objects.order_by("pk").values_list("due", flat=True)
    assert player.today < first < second
    assert day_of(player).next is None


def test_an_illegal_answer_is_refused_and_costs_nothing(player, answer):
    drill = add_drill(player, BISHOP_ATTACKED, Kind.THREAT)
    assert list(answer(drill, move="a1a8").json()) == ["move"]
    assert list(answer(drill, "threat", threat="g4e6").json()) == ["threat"]
    assert not Attempt.objects.exists()


@pytest.mark.parametrize(
    ("position", "move", "grade"),
    [(QUEEN_ENDING, "g1g7", "good"), (QUEEN_ENDING, "g1a1", "wrong"), (LUCENA, "c1d1", None)],
)
def test_a_play_out_is_answered_in_its_own_lane(signed_in, player, answer, run_jobs, position, move, grade):
    drill = add_drill(player, position, Kind.PLAYOUT, "conversion")
    tried = {"fen": drill.exercise.fen, "moves": [move]}
    key = signed_in.post("/api/v1/trials/", tried, content_type="application/json").json()["key"]
    assert answer(drill, trial=key).status_code == 400
    run_jobs("interactive")
    assert answer(drill, trial=key).json()["grade"] == grade


def test_a_play_out_ends_when_the_win_is_kept_long_enough_or_thrown(player):
    drill = add_drill(player, QUEEN_ENDING, Kind.PLAYOUT)
    moves = (["g1g2", "h8h7", "g2g1", "h7h8"] * KEEPING_MOVES)[: 2 * KEEPING_MOVES - 1]
    drill.exercise.problem = replace(drill.exercise.problem, kind=Kind.PLAYOUT, goal=Goal.KEEP)
    drill.exercise.kind = Kind.PLAYOUT
    assert play_out(drill, moves[:-2], 90) is None
    assert play_out(drill, moves, 90) == Grade.GOOD
    assert play_out(drill, moves[:1], 50) == Grade.WRONG


@pytest.mark.any_database
def test_a_day_is_ten_minutes_and_a_week_away_leaves_no_pile(player, days_pass):
    Commitment.objects.create(player=player, habit="threat_response", fixable_fraction=1 / 3)
    add_many(player, range(1, 81))
    add_many(player, range(81, 121), quiet=True)
    days = []
    for gap in (1,) * 9 + (8, 1):
        days_pass(gap)
        days.append(practise_a_day(player))
    assert {len(day) for day in days} == {13}
    later = [drill for day in days[4:] for drill in day]
    kinds = {"quiet" if drill.exercise.quiet else "due" if drill.answered_on else "fresh" for drill in later}
    assert kinds == {"quiet", "due", "fresh"}
    assert not any(drill.exercise.quiet and drill.answered_on for drill in later)

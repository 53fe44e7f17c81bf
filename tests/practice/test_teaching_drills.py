"""What a drill teaches, and the two kinds that train checking a move."""

import datetime as dt
from dataclasses import replace

import pytest

from coaching.reviews.worker_engine import worker_engine
from engine.drills.point import to_the_punishment
from engine.drills.problem import Kind
from engine.drills.punishing import as_anothers_mistake
from engine.review.explain import explain_move
from practice.day import day_of
from practice.models import Attempt, Exercise, Schedule
from practice.preparing import prepare_next_drill
from practice.scheduling import bring_back
from tests.practice.positions import (
    BISHOP_ATTACKED,
    BISHOP_ATTACKED_LATER,
    ROOK_FORK,
    add_drill,
    problem,
    schedule_of,
    unscored_drill,
)

pytestmark = pytest.mark.any_database


def test_a_drill_gives_the_reviews_reason_with_its_line_pattern_and_what_to_look_for(player, answer):
    drill = add_drill(player, ROOK_FORK, Kind.MOVE)
    takeaway = answer(drill, move=None).json()["solution"]["takeaway"]
    assert explain_move(worker_engine(), *ROOK_FORK).explanation.startswith(takeaway["why"])
    assert (takeaway["pattern"]["title"], takeaway["line"][0]["san"]) == ("Fork", "Nc7+")
    assert takeaway["pattern"]["look_for"] and takeaway["has_more"] and takeaway["is_missed_win"]


def test_no_wrong_answer_is_met_with_a_percentage():
    for position in (ROOK_FORK, BISHOP_ATTACKED):
        wrong = [one for one in problem(position, Kind.MOVE).options.values() if one.grade == "wrong"]
        assert wrong and all(one.why and "%" not in one.why for one in wrong)


def test_a_drill_that_was_stored_without_a_reason_still_says_why(player, answer):
    drill = schedule_of(player, replace(problem(BISHOP_ATTACKED, Kind.MOVE), reason=None))
    takeaway = answer(drill, move=None).json()["solution"]["takeaway"]
    assert "bishop" in takeaway["why"]
    assert (takeaway["pattern"], takeaway["line"][0]["san"]) == (None, "a6")


@pytest.mark.parametrize(
    ("position", "reply", "grade", "words"),
    [
        (BISHOP_ATTACKED, None, "wrong", "It is not safe."),
        (BISHOP_ATTACKED, "h3g4", "good", "hxg4 shows it"),
        (BISHOP_ATTACKED, "a2a3", "wrong", "for another reason"),
        (BISHOP_ATTACKED_LATER, None, "good", "no reply wins anything"),
        (BISHOP_ATTACKED_LATER, "f3e5", "wrong", "It is safe. You would meet"),
    ],
)
def test_a_candidate_is_played_if_safe_and_refuted_if_not(player, answer, position, reply, grade, words):
    drill = add_drill(player, position, Kind.SAFE)
    candidate = drill.exercise.problem.candidate
    marked = answer(drill, move=reply or candidate, played=[candidate] if reply else []).json()
    assert (marked["grade"], words in marked["text"]) == (grade, True), marked["text"]


def test_a_question_of_safety_gives_nothing_away_and_takes_no_other_move(player, signed_in, answer):
    drills = [add_drill(player, one, Kind.SAFE) for one in (BISHOP_ATTACKED, BISHOP_ATTACKED_LATER)]
    assert [drill.exercise.problem.is_safe for drill in drills] == [False, True]
    assert len({answer(drill, "hint").json()["text"] for drill in drills for _ in range(3)}) == 1
    assert "is_safe" not in signed_in.get(f"/api/v1/drills/{drills[0].pk}/").text
    assert answer(drills[0], move="h7h6").status_code == 400
    assert not Attempt.objects.exists()


def test_a_mistake_is_punished_from_the_other_side(player, signed_in, answer):
    drill = add_drill(player, BISHOP_ATTACKED, Kind.PUNISH, source=Exercise.Source.GAME)
    asked = signed_in.get(f"/api/v1/drills/{drill.pk}/").json()
    assert (asked["white"], asked["prompt"].startswith("You played a6.")) == (True, True)
    assert answer(drill, move="h3g4").json()["grade"] == "good"
    assert as_anothers_mistake(drill.exercise.problem).why == "6...a6 allowed 7.hxg4, which wins a bishop."


def test_every_kind_downloads_with_the_reason_for_the_games_mistake(player, signed_in):
    forms = (BISHOP_ATTACKED, Kind.SAFE), (BISHOP_ATTACKED_LATER, Kind.SAFE), (BISHOP_ATTACKED, Kind.PUNISH)
    for form in forms:
        add_drill(player, *form)
    assert signed_in.get("/practice/pgn/").text.count("bishop on g4") == len(forms)


def test_the_threat_that_the_reason_speaks_of_leads_and_another_counts_too(player, answer):
    two_threats = "r2q3r/p3k2p/2pp1N1n/1p2p1p1/1P2P3/PP1PBQ1P/5PP1/b4RK1 b - - 0 17", "a7a5"
    drill = add_drill(player, two_threats, Kind.THREAT)
    named = answer(drill, "threat", threat="e3g5").json()
    assert (named["grade"], named["text"]) == ("good", "Yes, 18.Bxg5 is a threat, and so is 18.Rxa1.")


def test_a_missed_win_cannot_be_punished():
    assert problem(ROOK_FORK, Kind.PUNISH) is None


def prepared(player):
    while prepare_next_drill(player.pk):
        pass
    return day_of(player).next


def test_a_miss_is_followed_by_its_pattern_in_another_position_and_so_is_its_repeat(player, answer):
    missed = add_drill(player, BISHOP_ATTACKED, Kind.MOVE)
    answer(missed, move="a7a6")
    other = prepared(player)
    assert (other.follows, other.exercise.pattern) == (missed, "hangingPiece")
    assert other.exercise.fen != missed.exercise.fen

    bring_back(missed)
    answer(missed, move="g4e6")
    assert Schedule.objects.get(pk=missed.pk).wants_follow_up
    Schedule.objects.filter(pk=missed.pk).update(due=player.today + dt.timedelta(days=9))
    answer(other, move=None)
    assert Schedule.objects.get(pk=missed.pk).due == player.today + dt.timedelta(days=1)


def test_follow_ups_stay_in_their_topic_and_come_when_nothing_else_is_left(player, answer):
    missed = unscored_drill(player, "hanging_piece")
    answer(missed, move=None)
    first, second = (unscored_drill(player, "missed_tactic", *one) for one in (BISHOP_ATTACKED, ROOK_FORK))
    Schedule.objects.filter(pk__in=[first.pk, second.pk]).update(follows=missed)
    assert (day_of(player, "rushing").next, day_of(player, "hanging_piece").next) == (None, first)
    answer(first, move=BISHOP_ATTACKED[1])
    assert day_of(player).next == second


def test_a_theme_goes_on_past_the_days_ten_minutes_and_repeats_nothing(player, signed_in, answer):
    for _ in range(14):
        answer(unscored_drill(player, "rushing"), move="e2e4")
    assert day_of(player).is_full
    assert signed_in.post("/practice/themes/backRankMate/").status_code == 302
    assert "Preparing" in signed_in.get("/practice/themes/backRankMate/").text
    seen = set()
    for _ in range(2):
        while not day_of(player, theme="backRankMate").next:
            assert prepare_next_drill(player.pk)
        drill = Schedule.objects.get(
            pk=signed_in.get("/practice/themes/backRankMate/").context["question"]["id"]
        )
        asked = drill.exercise.problem
        assert answer(drill, move=asked.candidate or asked.accepted[0]).json()["counted"]
        seen.add((drill.exercise.fen, drill.exercise.pattern))
    assert [pattern for _fen, pattern in seen] == ["backRankMate"] * 2
    assert signed_in.get("/practice/themes/nonsense/").status_code == 404


def test_a_recapture_that_forks_is_played_on_until_it_has_won_something():
    fen = "r2q1rk1/pb3ppp/2nbpn2/1p1pN3/3P4/1PP1P1B1/2BN1PPP/R2QK2R b KQ - 0 12"
    line = ("d4e5", "d6e7", "e5f6", "e7f6", "e1g1", "d8b6")
    assert to_the_punishment(fen, "c6e5", line) == line[:3]

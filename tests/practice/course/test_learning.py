"""A player goes through the course."""

import datetime as dt
from dataclasses import replace

import chess
import pytest
from django.template import Context, Template
from django.utils import timezone

from coaching.models import Review
from practice.course.in_games import since_unit
from practice.course.placement import place, placing_of
from practice.course.progress import begin, exercise_slots
from practice.course.standing import standing_of
from practice.course.units import course
from practice.day import day_of
from practice.models import Placement
from schemas.stored import to_json
from tests.coaching.made_up import store
from tests.practice.course import pupil
from tests.practice.course.pupil import do_exercises, take_check

UNITS = course().units


def drill(player, key, place):
    begin(player.pk, UNITS[key])
    return exercise_slots(player.pk, UNITS[key])[place - 1].schedule


def state(player, key):
    return standing_of(player).on(UNITS[key]).state


def test_the_api_lists_the_levels_and_begins_a_unit(signed_in):
    levels = signed_in.get("/api/v1/course/").json()["levels"]
    assert levels[0]["units"][0] == {"key": "rook", "title": "The rook", "exercises": 8, "state": "new"}
    first, second = (signed_in.post("/api/v1/course/units/rook/").json() for _ in range(2))
    assert (first, len(first["exercises"]), len(first["check"])) == (second, 8, 4)
    assert signed_in.get(f"/api/v1/drills/{first['exercises'][0]}/").json()["stars"] == "c7"


def test_a_habits_old_lesson_leads_to_its_unit(client, db):
    reply = client.get("/practice/lessons/hanging_piece/", follow=True)
    assert (reply.redirect_chain[0][0], "Save your piece" in reply.text) == ("/course/units/rescue/", True)


def test_a_walk_goes_on_until_its_stars_or_its_moves_are_used_up(player, answer):
    walk = drill(player, "rook", 2)
    assert answer(walk, move="b3g3").json()["stars"] == "g7"
    assert answer(walk, move="b3c4").status_code == 400
    assert "in just 2 moves" in answer(walk, played=["b3b7", "b7g7"], move="g7g3").json()["text"]
    assert answer(walk, played=["b3b4", "b4b5", "b5b6"], move="b6b7").json()["grade"] == "wrong"
    assert answer(walk, played=["b3g3", "g3g7"], move="g7g8").status_code == 400


@pytest.mark.parametrize(
    ("key", "place", "given", "words"),
    [
        ("safe-squares", 3, {"move": "c1c4"}, "Their pawn takes your rook on c4."),
        ("king", 7, {"move": "c2d3"}, "A king may never step where he could be taken."),
        ("escape", 1, {"move": "e1e2"}, "The rook on e5 would attack your king."),
        ("castling", 4, {"move": "e1c1"}, "The rook on d8 attacks d1."),
        ("mate", 2, {"move": "g7g8"}, "The king can go to a7."),
        ("stalemate", 8, {"move": "g1b6"}, "Stalemate!"),
        ("stalemate", 6, {"choice": "stalemate"}, "The pawn can still move."),
        ("undefended", 2, {"choice": "e6"}, "The pawn on f7 defends it."),
        ("counting", 2, {"choice": "win"}, "You get 5 and give 9."),
        ("fork", 1, {"move": "e4d6"}, "Their rook takes your knight on d6."),
        ("ladder", 3, {"move": "a6h6"}, "Their king takes your rook on h6."),
    ],
)
def test_a_wrong_answer_is_told_why(player, answer, key, place, given, words):
    mark = answer(drill(player, key, place), **given).json()
    assert (mark["grade"], words in mark["text"]) == ("wrong", True), mark["text"]


def test_en_passant_shows_the_move_that_allows_it(player, signed_in):
    assert signed_in.get(f"/api/v1/drills/{drill(player, 'en-passant', 4).pk}/").json()["last_move"] == "f7f5"


def test_an_answer_that_the_question_does_not_offer_is_refused(player, answer):
    assert answer(drill(player, "squares", 1), choice="z9").status_code == 400
    assert answer(drill(player, "stalemate", 1), choice="draw").status_code == 400
    assert answer(drill(player, "fork", 1), played=["e4d6", "d7d6"], move="g1f1").status_code == 400
    assert answer(drill(player, "ladder", 3), played=["b1b2", "g7h8"], move="b2b3").status_code == 400
    assert not player.schedules.filter(attempts__isnull=False).exists()


def test_a_move_that_was_shown_is_right_but_not_unaided(player, answer):
    one = drill(player, "mate", 1)
    assert [answer(one, "hint").json()["step"] for _ in range(3)] == [1, 2, 3]
    mark = answer(one, move="d1d8").json()
    assert (mark["grade"], mark["helped"], player.unit_progress.get().unaided) == ("good", True, 0)


def test_three_of_four_pass_the_check_and_a_retake_has_the_colours_changed(player):
    first = take_check(player, "mate", wrong=2)
    assert state(player, "mate") == "begun"
    second = take_check(player, "mate", wrong=2)
    assert [chess.Board(one.fen).mirror().epd() for one in first] == [
        chess.Board(one.fen).epd() for one in second
    ]
    assert state(player, "mate") == "stuck"
    assert take_check(player, "mate", wrong=1) == first
    assert state(player, "mate") == "done"


def test_pressing_retake_in_a_second_tab_does_not_begin_the_check_again(player, signed_in):
    take_check(player, "rook", wrong=4)
    page = signed_in.post("/course/units/rook/start/", {"check": ""}, follow=True)
    pupil.answer(player.schedules.get(pk=(asked := page.context["question"]["id"])))
    again = signed_in.post("/course/units/rook/start/", {"check": ""}, follow=True)
    assert again.context["question"]["id"] != asked
    assert [slot.unaided for slot in again.context["slots"]] == [True, None, None, None]


def test_misses_and_the_check_come_back_in_daily_practice(player, signed_in):
    do_exercises(player, "rook", wrong=1)
    take_check(player, "rook")
    assert day_of(player).next is None
    coming = player.schedules.filter(due__isnull=False)
    assert coming.count() == 5
    coming.update(due=player.today, answered_on=player.today - dt.timedelta(days=3))
    for one in coming:
        one.attempts.update(made_at=timezone.now() - dt.timedelta(days=3))
    assert "Practise what you have learnt" in signed_in.get(f"/players/{player.username}/").text
    assert signed_in.get("/practice/").context["question"]["unit"] == "rook"


@pytest.mark.parametrize(("right", "level", "asked"), [(0, 1, 2), (4, 3, 6), (99, 6, 12)])
def test_the_placement_stops_at_the_first_level_with_two_misses(player, signed_in, right, level, asked):
    signed_in.post("/course/placement/")
    count = 0
    while (row := Placement.objects.get(pk=player.pk)).asking_after is not None:
        pupil.answer(placing_of(row).next.schedule, count < right)
        count += 1
    standing = standing_of(player)
    assert (row.level, standing.next.level, count, standing.rows) == (level, level, asked, {})
    assert not player.schedules.filter(due__isnull=False).exists()
    assert signed_in.get("/practice/").context["day"].done == 0


def test_a_player_with_no_games_has_the_course_as_their_day(player, signed_in):
    assert "/course/units/rook/" in signed_in.get(f"/players/{player.username}/").text
    take_check(player, "rook")
    assert "/course/units/bishop/" in signed_in.get(f"/players/{player.username}/").text
    signed_in.post("/course/level/", {"level": "4"})
    assert "/course/units/fork/" in signed_in.get(f"/players/{player.username}/").text
    assert signed_in.post("/course/level/", {"level": "9"}).status_code == 400


@pytest.fixture
def forked(player):
    """A game in which the player forks king and rook, and which a fork of the opponent's decides."""
    [game] = store(player, ["allowed_tactic"])
    findings = game.review.findings
    mistake = replace(
        findings.decisive,
        ply=99,
        fen="6k1/5pp1/7p/8/3n4/8/5PPP/2R3K1 w - - 0 1",
        played="h2h3",
        refutation=("d4e2", "g1f1", "e2c1", "f1e1"),
        pattern="fork",
    )
    Review.objects.filter(pk=game.pk).update(encoded=to_json(replace(findings, decisive=mistake)))
    return game, mistake


def test_a_unit_counts_the_tactics_in_the_games_since(player, forked, monkeypatch):
    game, _mistake = forked
    moves = ["e2e4", "e7e5", "b1c3", "d8h4", "c3d5", "h4g4", "d5c7", "e8d8", "c7a8", "g4d1", "e1d1"]
    monkeypatch.setattr(type(game), "record", replace(game.record, moves=tuple(moves)), raising=False)
    player.games.update(as_white=True)
    seen = since_unit(player.pk, UNITS["fork"], game.started - dt.timedelta(days=1))
    assert (seen.sentence, seen.missed_in) == ("Fork: since this unit you met 1 of 2 in your games.", (game,))
    assert since_unit(player.pk, UNITS["fork"], game.started + dt.timedelta(days=2)) is None


def test_a_review_tells_a_beginner_in_plain_words_until_they_have_done_the_unit(player, forked, rf):
    def shown():
        context = Context({"request": rf.get("/"), "player": player, "mistake": forked[1]})
        return Template("{% load course %}{% in_plain_words player mistake %}").render(context)

    place(player.pk, 2)
    assert "Their knight goes to e2, with check. You lose a rook." in shown()
    assert "A fork is one piece attacking two at once." in shown()
    take_check(player, "fork")
    assert ("Their knight" in shown(), "/course/units/fork/" in shown()) == (False, True)

"""Each position that a coach sets is an exercise of its own, whose answers outlive its lesson."""

import io

import pytest

from accounts.models import CoachLink
from practice.models import Attempt
from teaching.assignments import assign_lesson, return_answer
from teaching.group import Group
from teaching.homework import unanswered
from teaching.lessons.importing import import_lesson
from teaching.live.attending import join, play
from teaching.live.leading import lead, start_teaching
from teaching.notes import comment_on
from tests.clients import client_of
from tests.practice.positions import solve

KINGS_ALONE = '[SetUp "1"]\n[FEN "8/8/4k3/8/8/8/P3K2P/8 w - - 0 1"]'


def chapters(*lines):
    return "".join(f'[Event "Simulated: {line}"]\n{KINGS_ALONE}\n\n{line} *\n\n' for line in lines)


@pytest.fixture
def set_lesson(pupils, run_jobs):
    def set_for_one(coach, *lines):
        lesson = import_lesson(coach, "simulated.pgn", io.BytesIO(chapters(*lines).encode()))[0]
        assignment, left_out = assign_lesson(lesson, Group(coach, student=pupils[0]))
        run_jobs("reviews")
        assert left_out == []
        return assignment.homework.get()

    return set_for_one


@pytest.mark.any_database
def test_chapters_that_start_from_one_position_are_separate_exercises(coach, set_lesson):
    homework = set_lesson(coach, "1. a4", "1. h4", "1. Ke3")
    assert [one.exercise.problem.accepted for one in unanswered(homework)] == [["a2a4"], ["h2h4"], ["e2e3"]]


@pytest.mark.any_database
def test_two_coaches_lessons_from_one_position_stay_apart(coach, make_user, pupils, set_lesson):
    CoachLink.objects.create(coach=(second := make_user("second")), student=pupils[0], personal=True)
    first_work, second_work = set_lesson(coach, "1. a4"), set_lesson(second, "1. h4")
    solve(unanswered(second_work)[0])
    assert [one.exercise.problem.accepted for one in unanswered(first_work)] == [["a2a4"]]
    note = comment_on(second_work.answers.get(), second, "Well seen")
    pages = [client_of(one).get(note.get_absolute_url()).status_code for one in (pupils[0], second, coach)]
    assert pages == [200, 200, 404]


@pytest.mark.any_database
def test_answers_and_comments_outlive_a_withdrawn_assignment_and_its_lesson(
    coach, coaching, pupils, set_lesson
):
    homework = set_lesson(coach, "1. a4", "1. h4")
    solve(unanswered(homework)[0])
    note = comment_on(homework.answers.get(), pupils[0], "Why not the other pawn?")
    coaching.post(homework.assignment.get_absolute_url(), {"delete": ""})
    coach.lessons.all().delete()
    for client in (coaching, client_of(pupils[0])):
        assert "the other pawn" in client.post(f"/notes/{note.pk}/read/", follow=True).text
    assert client_of(pupils[0]).get("/api/v1/homework/").json()["results"] == []
    assert pupils[0].schedules.count() == 1


def test_an_answer_that_is_set_again_is_owed_until_it_is_redone(coach, set_lesson):
    homework = set_lesson(coach, "1. a4")
    solve(drill := unanswered(homework)[0])
    return_answer(coach, homework.assignment, homework.answers.get().pk, "", again=True)
    assert unanswered(homework) == [drill]
    assert solve(drill).counted
    homework.refresh_from_db()
    assert (unanswered(homework), homework.finished) == ([], True)


def test_live_answers_are_attempts_that_outlive_the_question_and_the_lesson(coach, classroom, pupils):
    lesson = import_lesson(coach, "simulated.pgn", io.BytesIO(chapters("1. a4").encode()))[0]
    live = start_teaching(lesson, Group(coach, classroom))
    lead(live, mode="asking")
    for pupil, moves in zip(pupils, (["h2h4", "a2a4"], ["h2h3"]), strict=False):
        for move in moves:
            play(pupil, join(pupil, live.key), live.board["fen"], move)
    drill = pupils[0].schedules.get()
    assert client_of(pupils[0]).post(f"/api/v1/drills/{drill.pk}/hint/").status_code == 404
    lesson.delete()
    assert list(Attempt.objects.values_list("answer", "correct")) == [("a4", True), ("h3", False)]

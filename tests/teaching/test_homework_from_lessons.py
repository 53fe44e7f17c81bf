import datetime as dt

import chess
import pytest
from django.utils import timezone

from engine.drills.point import mates_in_one
from practice.models import Schedule
from teaching.group import Group
from teaching.handing_out import script_of
from teaching.models import Assignment
from teaching.roster import roster_of
from tests.clients import client_of
from tests.practice.positions import LUCENA, MATE_OR_QUEEN
from tests.teaching.studies import FORK


@pytest.fixture
def pupil(pupils):
    return pupils[0]


@pytest.fixture
def set_lesson(coaching, pupil, lesson, run_jobs):
    def set_it():
        coaching.post(f"/lessons/{lesson.pk}/", {"audience": f"/{pupil.username}", "homework": ""})
        run_jobs("reviews")
        return Assignment.objects.latest("pk")

    return set_it


@pytest.fixture
def play(api, pupil):
    def answer(move, *played, **more):
        route = f"drills/{pupil.schedules.get(exercise__fen=FORK).pk}/answer"
        return api(pupil, "post", route, move=move, played=played, to_the_point=True, **more)

    return answer


@pytest.fixture
def assign(api, coach, pupil, run_jobs):
    def set_for_pupil(**asked):
        today = str(timezone.localdate())
        made = api(coach, "post", "assignments", students=[pupil.username], due=today, **asked)
        run_jobs("reviews")
        return Assignment.objects.get(pk=made["id"])

    return set_for_pupil


@pytest.mark.any_database
def test_homework_asks_the_coachs_question_and_follows_the_coachs_line(api, pupil, set_lesson, play):
    homework = set_lesson().homework.get()
    page = client_of(pupil).get(f"/homework/{homework.pk}/")
    assert "Two targets" in page.context["question"]["prompt"]
    assert f"0 of {homework.assignment.goal} done" in page.text and "left today" not in page.text
    first = play("b5c7")
    assert (first["reply"]["san"], "Now collect." in first["text"]) == ("Kd7", True)
    last = play("c7a8", "b5c7", "e8d7")
    assert last["grade"] == "good"
    assert "A whole rook. Check comes first." in last["text"]
    assert api(pupil, "get", "homework")["results"][0]["done"] == 1


@pytest.mark.any_database
def test_a_side_line_gives_the_coachs_words_for_a_wrong_move(set_lesson, play):
    set_lesson()
    mark = play("b5a7")
    assert (mark["grade"], mark["text"]) == ("wrong", "Only a pawn, and it is guarded.")


@pytest.mark.any_database
def test_a_good_move_that_is_not_the_coachs_gets_another_try(api, pupil, lesson, set_lesson):
    assert script_of(lesson.chapters.last().pgn).lines == (("e7e5", "g1f3", "b8c6"), ("c7c5", "g1f3", "d7d6"))
    set_lesson()
    route = f"drills/{pupil.schedules.exclude(exercise__fen=FORK).get().pk}/answer"
    other = api(pupil, "post", route, move="e7e6", to_the_point=True)
    assert (other["grade"], other["counted"], "another move in mind" in other["text"]) == (
        "close",
        False,
        True,
    )
    assert api(pupil, "post", route, move="c7c5", to_the_point=True)["reply"]["san"] == "Nf3"


@pytest.mark.any_database
def test_a_chapter_can_be_played_out_against_the_engine(api, coach, pupil, lesson, set_lesson):
    chapter = api(coach, "post", f"lessons/{lesson.pk}/chapters", fen=LUCENA[0])
    lesson.chapters.exclude(pk=chapter["id"]).delete()
    api(coach, "patch", f"chapters/{chapter['id']}", play_out=True)
    set_lesson()
    assert (pupil.schedules.get().exercise.problem.kind, pupil.schedules.get().exercise.problem.goal) == (
        "playout",
        "promote",
    )


@pytest.mark.any_database
def test_the_coach_comments_on_an_answer_and_sets_it_again(api, coaching, pupil, set_lesson, play):
    assignment = set_lesson()
    play("b5a7")
    answer = assignment.homework.get().answers.get()
    Assignment.objects.update(due=timezone.localdate() - dt.timedelta(days=1))
    coaching.post(
        f"/assignments/{assignment.pk}/", {"answer": answer.pk, "text": "Checks first!", "again": ""}
    )
    assert roster_of(Group(assignment.coach, student=pupil))[0].overdue == 0
    assert "Checks first!" in client_of(pupil).get("/", follow=True).text
    assert "Nc7" not in client_of(pupil).get(f"/answers/{answer.pk}/").text
    assert pupil.schedules.get(exercise__fen=FORK).pk in api(pupil, "get", "homework")["results"][0]["drills"]
    play("b5c7")
    assert play("c7a8", "b5c7", "e8d7")["counted"]
    assert [one.correct for one in assignment.homework.get().answers.all()] == [True]


@pytest.mark.any_database
def test_a_child_with_no_games_can_finish_library_homework(api, pupil, assign):
    assignment = assign(habit="mate_in_one", level=600)
    drills = Schedule.objects.filter(pk__in=api(pupil, "get", "homework")["results"][0]["drills"])
    assert (assignment.goal, len(drills)) == (10, 10)
    for drill in drills:
        api(pupil, "post", f"drills/{drill.pk}/answer", move=mates_in_one(chess.Board(drill.exercise.fen))[0])
    assert assignment.homework.get().finished


def test_a_pasted_mate_in_one_is_set(pupil, assign):
    assert assign(fens=[MATE_OR_QUEEN[0]]).goal == 1
    assert pupil.schedules.get().exercise.problem.accepted == ["d1d8"]


def test_an_assignment_with_no_usable_position_is_neither_finished_nor_owed(api, coaching, pupil, assign):
    assignment = assign(fens=["k7/8/8/8/8/8/2q5/5K2 w - - 0 1"])
    assert not assignment.homework.get().finished
    assert api(pupil, "get", "homework")["results"] == []
    assert "nobody has been given it" in coaching.get(assignment.get_absolute_url()).text


def test_work_set_from_a_students_page_is_in_their_classs_list(coaching, classroom, assign):
    assignment = assign(habit="rushing")
    assert list(coaching.get("/assignments/", {"classroom": classroom.pk}).context["page"]) == [assignment]


def test_a_lessons_due_date_is_set_and_changed(api, coach, coaching, pupil, lesson):
    past, soon, later = (pupil.today + dt.timedelta(days=days) for days in (-2, 2, 20))
    coaching.post(f"/lessons/{lesson.pk}/", {"audience": f"/{pupil.username}", "homework": "", "due": soon})
    assignment = Assignment.objects.get(due=soon)
    assignment.homework.update(extended_to=soon + dt.timedelta(days=1))
    assert "has passed" in coaching.post(assignment.get_absolute_url(), {"due": past}).text
    coaching.post(assignment.get_absolute_url(), {"due": later})
    assert pupil.homework.get().due == later
    assert api(coach, "patch", f"assignments/{assignment.pk}", due=str(soon))["due"] == str(soon)


def test_a_student_asks_about_an_answer_before_the_rest_is_done(coaching, pupil, set_lesson, play):
    student, homework = client_of(pupil), f"/homework/{set_lesson().homework.get().pk}/"
    asking = f"/drills/{pupil.schedules.get(exercise__fen=FORK).pk}/ask/"
    assert asking in student.get(homework).text
    play("b5a7")
    student.post(answer := student.get(asking).url, {"text": "Why not the pawn?"})
    assert "Why not the pawn?" in coaching.get("/students/").text
    assert answer in student.get(homework).text

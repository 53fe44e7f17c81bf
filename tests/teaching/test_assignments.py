import datetime as dt

import pytest
from django.utils import timezone

from engine.drills.problem import Kind
from practice.answering import take_answer
from practice.hints import take_hint
from practice.kinds.hinting import THE_PIECE
from practice.kinds.kind import Answer
from teaching.models import Assignment
from tests.clients import client_of
from tests.practice.positions import BISHOP_ATTACKED, add_drill, solve, unscored_drill

BACK_RANK = "6k1/5ppp/8/8/8/8/r4PPP/3R2K1 w - - 0 1"
HOPELESS = "7k/8/8/8/8/8/1qr5/6K1 w - - 0 1"


@pytest.fixture
def assign(coaching, classroom, pupils):
    def post(**fields):
        form = {"due": timezone.localdate(), "students": [one.pk for one in pupils[:2]], **fields}
        return coaching.post(f"/assignments/new/?classroom={classroom.pk}", form)

    return post


def answer(student, move):
    client = client_of(student)
    drill = client.get(f"/homework/{student.homework.latest('pk').pk}/").context["question"]["id"]
    return client.post(
        f"/api/v1/drills/{drill}/answer/", {"move": move}, content_type="application/json"
    ).json()


def test_the_coach_sees_each_answer_to_a_pasted_position(assign, coaching, pupils, run_jobs):
    address = assign(fens=f'[FEN "{BACK_RANK}"]\r\n\r\n{HOPELESS}').url
    run_jobs("reviews")
    assert "Positions to solve" in client_of(pupils[0]).get("/", follow=True).text
    assert (answer(pupils[0], "d1d8")["grade"], answer(pupils[1], "d1d7")["grade"]) == ("good", "wrong")
    page = coaching.get(address)
    seen = [
        (one.finished, [(a.answer, a.correct) for a in one.answers.all()]) for one in page.context["homework"]
    ]
    assert seen == [(True, [("1.Rd8#", True)]), (True, [("1.Rd7", False)])]
    assert "no fair answer" in page.text
    assert not pupils[2].schedules.exists()


def test_a_position_that_is_set_again_is_answered_again(assign, pupils, run_jobs):
    for move in ("d1d7", "d1d8"):
        assign(chosen=[BACK_RANK])
        run_jobs("reviews")
        assert answer(pupils[0], move)["counted"]
    assert [one.answers.get().correct for one in pupils[0].homework.order_by("pk")] == [False, True]


def test_the_coach_sees_the_move_whose_safety_was_asked_and_why_it_fails(assign, coaching, pupils):
    address = assign(habit="threat_response").url
    take_answer(add_drill(pupils[0], BISHOP_ATTACKED, Kind.SAFE), Answer("a7a6"))
    assert 'arrows="played:a7a6"' in coaching.get(address).text
    handed_in = pupils[0].homework.get().answers.get()
    assert "bishop on g4" in coaching.get(f"/answers/{handed_in.pk}/").text


def test_ten_answers_on_the_habit_finish_it_and_the_others_are_overdue(assign, coaching, pupils):
    assign(habit="rushing")
    Assignment.objects.update(due=timezone.localdate() - dt.timedelta(1))
    for habit in ["king_safety"] + ["rushing"] * 10:
        assert not pupils[0].homework.get().finished
        solve(unscored_drill(pupils[0], habit))
    rows = coaching.get("/students/", {"sort": "name"}).context["students"]
    assert [(row.practised, row.overdue) for row in rows] == [(11, 0), (0, 1), (0, 0)]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({}, "either a habit or some positions"),
        ({"fens": f"{BACK_RANK}\nnot a position"}, "Position 2: That is not a position in FEN."),
        ({"fens": "8/8/8/8/8/8/8/8 w - - 0 1"}, "cannot arise"),
        ({"fens": "3R2k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 1 1"}, "no move to choose"),
        ({"habit": "rushing", "due": "2001-01-01"}, "has passed"),
    ],
)
def test_a_bad_assignment_is_refused_with_its_cause(assign, fields, cause):
    assert cause in assign(**fields).text
    assert not Assignment.objects.exists()


def test_work_set_by_a_coach_who_has_left_passes_to_the_classs_other_coach(
    assign, coach, coaching, classroom, pupils, make_user
):
    address, second = assign(habit="rushing").url, make_user("second")
    Assignment.objects.update(due=timezone.localdate() - dt.timedelta(1))
    classroom.coaches.set([second])
    coach.student_links.update(coach=second)
    assert [row.overdue for row in client_of(second).get("/students/").context["students"]] == [1, 1, 0]
    assert (coaching.get(address).status_code, client_of(second).get(address).status_code) == (404, 200)


def test_a_hinted_answer_has_no_plain_tick(assign, coaching, pupils):
    assign(habit="threat_response", students=[pupils[0].pk])
    assignment = Assignment.objects.get()
    hinted, unaided = (unscored_drill(pupils[0], "threat_response") for _ in range(2))
    for _ in range(THE_PIECE):
        take_hint(hinted, [])
    for drill in (hinted, unaided):
        solve(drill)
    summary = coaching.get(assignment.get_absolute_url()).text.split("</summary>")[0]
    own = client_of(pupils[0]).get(f"/homework/{assignment.homework.get().pk}/").text
    assert [(page.count("✓"), page.count("✓ hint")) for page in (summary, own)] == [(2, 1), (2, 1)]

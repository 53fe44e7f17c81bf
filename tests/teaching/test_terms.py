"""A coach runs a term of the course, for pupils who have no games."""

import datetime as dt

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.classes import end_membership, stop_coaching
from accounts.managed import create_managed
from jobs.models import Job
from practice.course.standing import standing_of
from practice.course.units import course
from teaching.group import Group
from teaching.lessons.chapter_tree import task_of
from teaching.lessons.from_units import lesson_from
from teaching.lessons.study_pgn import checked_pgn
from teaching.models import Assignment, Presence, Term
from teaching.roster import roster_of
from teaching.terms.planning import plan_term
from tests.clients import client_of
from tests.practice.course.pupil import do_exercises, take_check

WEEK = dt.timedelta(days=7)


@pytest.fixture
def children(coach, classroom):
    create_managed(coach, classroom, ["Ada <b>", "Ben", "Cy"])
    return list(Group(coach, classroom).students)


@pytest.fixture
def term(coach, classroom, children):
    return plan_term(Group(coach, classroom), "Spring", coach.today, 3, {children[2].pk: 4})


def plan(page):
    return [[(one.row.group, one.unit.key) for one in week.planned] for week in page.context["weeks"]]


def set_unit(coaching, classroom, key, children):
    given = {"homework": "", "due": dt.date.today() + WEEK, "students": [one.pk for one in children]}
    return coaching.post(f"/course/units/{key}/teach/?classroom={classroom.pk}", given, follow=True)


def test_each_level_gets_its_own_unit_each_week(coaching, coach, classroom, children):
    for child in children[:2]:
        take_check(child, "rook")
    given = {"title": "Spring", "day": coach.today, "weeks": 2, f"level_{children[2].pk}": 4}
    page = coaching.post(f"/classes/{classroom.pk}/terms/", given, follow=True)
    assert plan(page) == [[(1, "bishop"), (4, "fork")], [(1, "queen"), (4, "pin")]]
    assert standing_of(children[2]).next.key == "fork"
    assert "Ada &lt;b&gt;" in page.text


def test_a_moved_pupil_gets_a_new_group_and_a_stale_tab_does_not_move_them_back(coaching, term, children):
    ada, ben, _cy = (f"level_{one.pk}" for one in children)
    shown = {"regroup": "", ada: 1, ben: 1, f"initial-{ada}": 1, f"initial-{ben}": 1}
    coaching.post(term.get_absolute_url(), shown | {ada: 2})
    page = coaching.post(term.get_absolute_url(), shown | {ben: 4}, follow=True)
    assert plan(page)[0] == [(2, "safe-squares"), (4, "fork")]


def test_a_holiday_moves_the_later_meetings_and_two_never_share_a_day(coaching, coach, term):
    second = term.meetings.all()[1]
    given = {"move": "", "day": second.day + WEEK}
    assert "on that day already" in coaching.post(second.get_absolute_url(), given).text
    for _twice in range(2):
        coaching.post(second.get_absolute_url(), given | {"with_later": "on"})
    assert [(one.day - coach.today).days for one in term.meetings.all()] == [0, 14, 21]


def test_a_terms_name_meetings_and_units_can_be_changed(coaching, coach, term):
    coaching.post(term.get_absolute_url(), {"rename": "", "title": "Autumn"})
    address = coaching.post(term.get_absolute_url(), {"add": "", "day": coach.today - WEEK}).url
    for key in ("pin", "pin", "mate"):
        coaching.post(address, {"plan": "", "unit": key, "group": 0})
    coaching.post(address, {"remove": term.meetings.first().planned.get(unit="mate").pk})
    page = coaching.get(term.get_absolute_url())
    assert (page.context["term"].title, plan(page)[0]) == ("Autumn", [(0, "pin")])


def test_two_coaches_ticks_are_both_kept(coaching, term, children):
    address, (ada, ben, cy) = term.meetings.first().get_absolute_url(), [one.pk for one in children]
    shown = {"attendance": "", "listed": [ada, ben, cy], "was": [ada, ben, cy]}
    coaching.post(address, shown | {"came": [ben, cy]})
    coaching.post(address, shown | {"came": [ada, ben]})
    assert dict(Presence.objects.values_list("student", "came")) == {ada: False, ben: True, cy: False}


def test_a_club_night_is_not_paired_for_those_who_are_away_today(coaching, classroom, term, children):
    ada, ben, cy = (one.pk for one in children)
    given = {"attendance": "", "listed": [ada, ben, cy], "came": [ada, cy]}
    coaching.post(term.meetings.first().get_absolute_url(), given)
    night = classroom.nights.create(name="Cup", system="swiss", base=0, increment=0, for_ladder=True)
    roll = coaching.get(night.get_absolute_url()).context["roll"]
    assert {pk for pk, _name, is_ticked, _on_site in roll if is_ticked} == {ada, cy}


def test_homework_needs_no_engine_counts_earlier_answers_and_is_not_set_twice(coaching, classroom, children):
    ada, ben, _cy = children
    do_exercises(ada, "rook")
    set_unit(coaching, classroom, "rook", [ada])
    assert "have it already: 1" in set_unit(coaching, classroom, "rook", [ada, ben]).text
    assert "all have this unit" in set_unit(coaching, classroom, "rook", [ada, ben]).text
    assert (Assignment.objects.count(), ada.homework.get().answers.count(), Job.objects.count()) == (2, 8, 0)
    assert client_of(ben).get(f"/homework/{ben.homework.get().pk}/").url == "/course/units/rook/"
    take_check(ada, "rook")
    homework = ada.homework.get()
    assert homework.finished
    again = {"answer": homework.answers.first().pk, "again": ""}
    assert "c7" in coaching.post(homework.assignment.get_absolute_url(), again, follow=True).text
    assert client_of(ada).get(f"/homework/{homework.pk}/").context["question"]["stars"] == "c7"


def test_withdrawn_homework_leaves_the_unit_to_be_finished(coaching, classroom, children):
    set_unit(coaching, classroom, "rook", children[:1])
    coaching.post(Assignment.objects.get().get_absolute_url(), {"delete": ""})
    assert client_of(children[0]).get("/course/units/rook/next/").context["question"]["unit"] == "rook"


def test_the_grid_and_the_dashboard_agree_on_who_is_stuck(coaching, coach, classroom, children):
    do_exercises(children[0], "rook", wrong=5)
    take_check(children[1], "rook")
    page = coaching.get(f"/classes/{classroom.pk}/course/")
    assert [(pupil, one.unit.key) for pupil, one in page.context["stuck"]] == [(children[0], "rook")]
    concerns = [[concern.text for concern in one.concerns] for one in roster_of(Group(coach, classroom))]
    assert concerns == [["Stuck on: The rook"], [], ["Not started yet"]]


def test_a_larger_class_takes_no_more_queries(coaching, coach, classroom, term, children):
    def queries():
        counts = []
        for address in (
            f"/classes/{classroom.pk}/course/",
            f"/terms/{term.pk}/",
            f"/terms/{term.pk}/reports/",
        ):
            with CaptureQueriesContext(connection) as made:
                assert coaching.get(address).status_code == 200
            counts.append(len(made))
        return counts

    queries()
    few = queries()
    create_managed(coach, classroom, [f"Child {number}" for number in range(9)])
    take_check(coach.managed.last(), "rook")
    assert queries() == few


def test_a_level_earns_a_certificate_and_the_parents_hear_of_it(coaching, classroom, term, children):
    ada = children[0]
    *units, last = course().levels[0].units
    for unit in units:
        take_check(ada, unit.key)
    assert "has passed every check" not in coaching.get(f"/players/{ada.username}/certificates/1/").text
    take_check(ada, last.key)
    assert coaching.get(f"/classes/{classroom.pk}/certificates/").text.count("has passed every check") == 1
    later = {"day": dt.date.today() + WEEK}
    assert coaching.get(f"/classes/{classroom.pk}/certificates/", later).context["earned"] == []
    coaching.post(
        term.meetings.first().get_absolute_url(), {"attendance": "", "listed": ada.pk, "came": ada.pk}
    )
    [report] = client_of(ada).get(f"/players/{ada.username}/parents-report/").context["reports"]
    assert (len(report.learnt), report.came, report.meetings, report.standing.level) == (8, 1, 1, 2)


def test_a_pupil_who_leaves_is_shown_no_more_and_the_term_goes_with_its_class(
    coaching, coach, classroom, term, children
):
    take_check(cy := children[2], "fork")
    end_membership(cy.memberships.get())
    page = coaching.get(term.get_absolute_url())
    assert (plan(page)[0], ">Cy<" in page.text) == ([(1, "rook")], False)
    stop_coaching(classroom, coach)
    assert (Term.objects.exists(), standing_of(cy).on(course().units["fork"]).is_done) == (False, True)


def test_teaching_live_twice_makes_one_lesson_and_a_copy_is_always_new(coaching, coach, classroom, children):
    address = f"/course/units/rook/teach/?classroom={classroom.pk}"
    first, second = (coaching.post(address, {"live": ""}).url for _ in range(2))
    assert (first, "/live/" in first, coach.lessons.count()) == (second, True, 1)
    coaching.post(address, {"copy": ""})
    assert 'stars="c7"' in coaching.get(f"/lessons/{coach.lessons.first().pk}/worksheet/").text
    assert coach.lessons.count() == 2


@pytest.mark.any_database
def test_each_kind_of_exercise_makes_a_lesson_that_can_be_edited_and_a_worksheet(coaching, coach):
    by_kinds = {frozenset(one.kind for one in unit.file.exercise): unit for unit in course().units.values()}
    for unit in by_kinds.values():
        for chapter in lesson_from(coach, unit, None, to_change=True).chapters.all():
            assert task_of(checked_pgn(chapter.pgn, chapter.pgn)).question, (unit.key, chapter.title)
        assert coaching.get(f"/course/units/{unit.key}/worksheet/").text.count("<chess-board") == unit.size

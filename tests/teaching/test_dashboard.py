import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.managed import create_managed
from coaching.cards.overview import overview_of
from coaching.focus.choosing import choose_focus
from coaching.models import FixableFraction
from elocoach.pipeline import refresh_summary
from practice.course.placement import place
from tests.clients import client_of
from tests.coaching.made_up import WIN, store


def give(student, games, **options):
    stored = store(student, games, **options)
    refresh_summary(student.pk)
    return stored


@pytest.fixture
def played(pupils):
    ann, bob, _ = pupils
    give(ann, [WIN] * 8 + ["hanging_piece"] * 6 + ["rushing"] * 2)
    give(bob, [WIN] * 8 + ["king_safety"] * 5, rating=1600)
    give(bob, ["hanging_piece"] * 3, rating=1480)


def names(coaching, **query):
    return [one.user.name for one in coaching.get("/students/", query).context["students"]]


def test_a_row_shows_the_same_lead_and_worth_as_the_students_own_tab(coaching, pupils, played):
    FixableFraction.objects.create(value=0.5, reason="A test")
    own = overview_of(pupils[0].pk).coaching.lead
    row = coaching.get("/students/", {"name": "ann"}).context["students"][0]
    assert (row.lead.habit.key, row.lead.headline) == ("hanging_piece", own.headline)
    assert own.headline in coaching.get(f"/players/{pupils[0].username}/").text
    assert own.headline in coaching.get(f"/players/{pupils[0].username}/report/").text


def test_those_who_need_attention_come_first_with_the_reason(coaching, played):
    bob, *_ = coaching.get("/students/").context["students"]
    assert (bob.user.name, bob.concerns[0].text) == ("Bob Ray", "Rating down 120")


def test_sorting_and_filters(coaching, played):
    assert names(coaching, sort="worth") == ["Ann Lee", "Bob Ray", "Zoë Müller"]
    assert names(coaching, sort="trend") == ["Bob Ray", "Ann Lee", "Zoë Müller"]
    assert names(coaching, habit="king_safety") == ["Bob Ray"]
    assert len(names(coaching, sort="nonsense", habit="nonsense")) == 3


def test_the_heat_map_and_the_projector_lead_with_the_commonest_habit(coaching, played):
    top = coaching.get("/students/").context["heat"].columns[0]
    assert (top.habit.key, top.students, top.share) == ("hanging_piece", 2, (6 / 8 + 3 / 8) / 2)
    page = coaching.get("/students/projector/")
    assert (page.context["shared"], len(page.context["page"])) == (top, 1)
    assert "Ann" not in page.text
    assert "Bob" not in page.text


def test_a_class_with_few_games_is_shown_on_the_course(coaching, classroom, pupils):
    give(pupils[1], ["hanging_piece"] * 6)
    place(pupils[0].pk, 4)
    page = coaching.get("/students/", {"classroom": classroom.pk}).text
    assert ("The fork" in page, "Teach from the course" in page, "Draft a lesson" in page) == (
        True,
        True,
        False,
    )


def test_the_homework_the_projector_and_a_draft_follow_most_students_focus(coaching, pupils, played):
    for child in pupils[:2]:
        choose_focus(child.pk, "king_safety")
    page = coaching.get("/students/")
    assert page.context["heat"].columns[0].habit.key == "hanging_piece"
    assert "In the focus of 2 of 3" in page.text
    assert re.findall(r"habit=(\w+)", page.text) == ["king_safety"] * 2
    assert coaching.get("/students/projector/").context["shared"].habit.key == "king_safety"
    assert coaching.post("/lessons/draft/", follow=True).context["lesson"].title == "King safety"


def test_the_projectors_share_is_the_tabs_sum_and_the_csv_is_the_heat_map(coaching, pupils):
    give(pupils[0], [WIN] * 8 + ["hanging_piece rushing"] * 6 + ["king_safety"] * 2)
    give(pupils[1], [WIN] * 8 + ["hanging_piece"] * 2 + ["king_safety"] * 20)
    for child, own in zip(pupils, ("6 of your 8", "2 of your 22"), strict=False):
        assert own in client_of(child).get(f"/players/{child.username}/habits/hanging_piece/").text
    assert "27% of our losses" in coaching.get("/students/projector/", {"habit": "hanging_piece"}).text

    heat = coaching.get("/students/").context["heat"]
    rows = csv.DictReader(io.StringIO(coaching.get("/students/csv/").content.decode("utf-8-sig")))
    by_name = {row["name"]: row for row in rows}
    assert len(heat.rows) == 2
    for student, cells in heat.rows:
        shares = [by_name[student.user.name][f"share_{column.habit.key}"] for column in heat.columns]
        assert re.findall(r">([^<]*)</td>", cells) == [share and f"{float(share):.0%}" for share in shares]


@pytest.mark.parametrize("address", ["/students/", "/students/csv/", "/api/v1/students/"])
def test_the_query_count_does_not_grow_with_the_class(coach, coaching, classroom, played, address):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert coaching.get(address, {"classroom": classroom.pk}).status_code == 200
        return len(captured)

    few = queries()
    create_managed(coach, classroom, [f"Child {number}" for number in range(9)])
    for child in coach.managed.filter(first_name__startswith="Child"):
        give(child, ["rushing"] * 6)
    assert queries() == few


def test_names_stay_text_in_the_csv_and_on_the_page(coach, coaching, classroom):
    typed = ['=HYPERLINK("x")', "+1", "@sum", "3/4", "<b>Zoë</b>, Jr"]
    create_managed(coach, classroom, typed)
    rows = csv.DictReader(io.StringIO(coaching.get("/students/csv/").content.decode("utf-8-sig")))
    assert {row["name"] for row in rows} == {*(f"'{name}" for name in typed[:-1]), typed[-1]}
    assert "&lt;b&gt;Zoë" in coaching.get("/students/").text


def test_a_note_on_a_move_reaches_the_student_who_may_remove_it(coaching, pupils):
    (game,) = store(pupils[0], ["hanging_piece"])
    coaching.post(f"/games/{game.pk}/notes/", {"text": "Look <i>first</i>", "ply": 4})
    coaching.post(f"/games/{game.pk}/notes/", {"text": "No such move", "ply": 6})
    student = client_of(pupils[0])
    assert "2... Qh4</strong></button> Look &lt;i&gt;first" in student.get(game.get_absolute_url()).text
    student.post(f"/notes/{game.notes.get().pk}/delete/")
    assert not game.notes.exists()


def test_a_report_leads_with_the_focus_and_shows_no_loss_twice(coaching, pupils):
    games = store(pupils[0], [WIN] * 12 + ["rushing"] + ["threat_response", "hanging_piece"] * 5)
    home = f"/players/{pupils[0].username}/"

    def shown(focus):
        coaching.post(f"{home}focus/", {"focus": focus})
        return [(card.habit.key, loss.game) for card, loss in coaching.get(f"{home}report/").context["cards"]]

    assert dict(shown("checking")) == {
        "checking": games[-1],
        "threat_response": games[-2],
        "hanging_piece": games[-3],
    }
    assert shown("rushing")[0] == ("rushing", games[12])

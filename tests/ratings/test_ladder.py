import datetime as dt

import pytest
from django.urls import reverse
from django.utils import timezone

from accounts.personal_data import delete_account
from ratings.ladder import Ladder
from tests.clients import client_of
from tests.forms import forms_in


@pytest.fixture
def record(coaching, classroom):
    def post(first, second, result="first", day="2024-03-01", address="results/"):
        sides = {"first": [one.pk for one in first], "second": [one.pk for one in second]}
        return coaching.post(
            f"/classes/{classroom.pk}/ladder/{address}?teams", {**sides, "result": result, "day": day}
        )

    return post


def standings(classroom, day=dt.date(2024, 3, 1)):
    return {rung.name: rung for rung in Ladder(classroom).standings(day=day)}


def test_the_leaderboard_is_in_order_of_conservative_rating(record, classroom, pupils):
    ann, bob, _ = pupils
    record([bob], [ann])
    table = standings(classroom)
    assert [(name, rung.rank) for name, rung in table.items()] == [
        ("Bob Ray", 1),
        ("Ann Lee", 2),
        ("Zoë Müller", None),
    ]
    assert table["Bob Ray"].rating == pytest.approx(29.3958 - 3 * 7.1715, abs=1e-3)


def test_correcting_an_old_result_replays_all_that_followed(record, classroom, pupils):
    ann, bob, zoe = pupils
    record([ann], [bob], "second", "2024-01-01")
    record([ann, zoe], [bob], "draw")
    right = standings(classroom)
    classroom.matches.all().delete()
    record([ann, zoe], [bob], "draw")
    record([ann], [bob], "first", "2024-01-01")
    assert standings(classroom)["Zoë Müller"].rating != right["Zoë Müller"].rating
    record([ann], [bob], "second", "2024-01-01", f"results/{classroom.matches.last().pk}/")
    assert standings(classroom) == right


def test_doubt_grows_with_time_away_up_to_a_newcomers(record, classroom, pupils):
    record(pupils[:1], pupils[1:2])
    sigmas = [
        standings(classroom, dt.date(2024, 3, 1) + dt.timedelta(days))["Ann Lee"].skill.sigma
        for days in (0, 30, 9000)
    ]
    assert sigmas == pytest.approx([7.1715, (7.1715**2 + 1) ** 0.5, 25 / 3], abs=1e-3)


def test_what_if_changes_nothing_until_it_is_adopted(record, coaching, classroom, pupils):
    record(pupils[:1], pupils[1:2])
    address = f"/classes/{classroom.pk}/ladder/what-if/"
    tried, _ = coaching.post(address, {"k": 0, "beta": "4.16667"}).context["rungs"][0]
    assert (tried.rating, Ladder(classroom).rules.k) == (pytest.approx(29.3958, abs=1e-4), 3)
    coaching.post(address, {"k": 0, "beta": "4.16667", "adopt": ""})
    assert (Ladder(classroom).rules.k, Ladder(classroom).rules.beta) == (0, 25 / 6)


def test_impossible_results_are_refused(record, classroom, pupils):
    ann, bob, _ = pupils
    assert "only once" in record([ann], [ann]).text
    assert "still to come" in record([ann], [bob], day=timezone.localdate() + dt.timedelta(1)).text
    classroom.memberships.filter(student=bob).update(on_ladder=False)
    assert record([ann], [bob]).context["form"].errors
    assert not classroom.matches.exists()


def test_a_deleted_account_leaves_ratings_as_they_were_but_no_name(record, coaching, classroom, pupils):
    ann, bob, _ = pupils
    record([ann], [bob])
    before = standings(classroom)["Ann Lee"]
    delete_account(bob)
    assert standings(classroom)["Ann Lee"] == before
    page = coaching.get(f"/classes/{classroom.pk}/ladder/").text
    assert "a former player" in page
    assert "Bob" not in page


def test_only_those_present_are_paired(coaching, classroom, pupils):
    page = coaching.get(
        f"/classes/{classroom.pk}/ladder/pairings/", {"present": [one.pk for one in pupils[1:]]}
    )
    assert [{one.first, one.second} for one in page.context["proposals"]] == [{"Bob Ray", "Zoë Müller"}]


def test_the_api_does_not_tell_classmates_who_a_former_player_was(record, classroom, pupils):
    ann, bob, _ = pupils
    record([ann], [bob])
    classroom.memberships.filter(student=bob).update(on_ladder=False)
    (match,) = client_of(ann).get(f"/api/v1/classes/{classroom.pk}/ladder/results/").json()["results"]
    assert (match["first"], match["second"]) == ([ann.pk], [None])


def test_a_page_that_was_opened_earlier_does_not_undo_another_coachs_rule(coaching, classroom):
    address = reverse("ratings:what_if", args=[classroom.pk])
    fields = forms_in(coaching.get(address).text, address)[-1].fields
    Ladder(classroom).change_rules({"beta": 9})
    coaching.post(address, fields | {"k": "2", "adopt": ""})
    assert (Ladder(classroom).rules.beta, Ladder(classroom).rules.k) == (9, 2)

import datetime as dt

import pytest
from django.utils import timezone

from teaching.assignments import assign
from teaching.group import Group
from teaching.roster import roster_of


@pytest.fixture
def late_in_greenwich(monkeypatch):
    """00:30 on 2 June in UTC: the afternoon before in Los Angeles, and noon in Auckland."""
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime(2026, 6, 2, 0, 30, tzinfo=dt.UTC))


def test_the_first_browser_gives_the_zone_and_the_user_can_change_it(signed_in):
    def zone_after_a_visit(told):
        signed_in.cookies["time_zone"] = told
        return signed_in.get("/api/v1/me/").json()["time_zone"]

    assert zone_after_a_visit("..%2Fetc") == ""
    assert zone_after_a_visit("America%2FLos_Angeles") == "America/Los_Angeles"
    assert zone_after_a_visit("Europe%2FParis") == "America/Los_Angeles"
    signed_in.post("/settings/time-zone/", {"time_zone": "Pacific/Auckland"})
    assert "<option selected>Pacific/Auckland" in signed_in.get("/settings/").text
    assert signed_in.put("/api/v1/me/", {"time_zone": "Mars"}, "application/json").status_code == 400


def test_homework_is_overdue_only_once_the_students_own_day_has_ended(
    coach, classroom, pupils, late_in_greenwich
):
    for pupil, zone in zip(pupils, ("America/Los_Angeles", "Pacific/Auckland", ""), strict=True):
        pupil.time_zone = zone
        pupil.save()
    with timezone.override("America/Los_Angeles"):
        assign(Group(coach, classroom), pupils, dt.date(2026, 6, 1), habit="rushing")
    overdue = {row.user: row.overdue for row in roster_of(Group(coach, classroom))}
    assert [overdue[pupil] for pupil in pupils] == [0, 1, 1]


def test_todays_result_is_accepted_where_the_day_has_begun(coach, coaching, classroom, pupils, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: dt.datetime(2026, 6, 1, 20, 0, tzinfo=dt.UTC))
    coach.time_zone = "Pacific/Auckland"
    coach.save()
    result = {"day": "2026-06-02", "first": [pupils[0].pk], "second": [pupils[1].pk], "result": "first"}
    address = f"/api/v1/classes/{classroom.pk}/ladder/results/"
    assert coaching.post(address, result, "application/json").status_code == 201

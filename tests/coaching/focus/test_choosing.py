import pytest

from coaching.cards.overview import focus_of
from elocoach.pipeline import plan_missing_focuses, refresh_summary
from games.models import Game
from games.record import Speed
from jobs.models import Job
from tests.clients import client_of
from tests.coaching.made_up import WIN, store

API = "/api/v1/players/ada/focus/"


def play(player, games):
    store(player, games)
    refresh_summary(player.pk)
    return focus_of(player.pk).habit


@pytest.fixture
def begun(signed_in, player):
    assert play(player, [WIN, "conversion"] * 8 + [WIN, "rushing"] * 5) == "conversion"
    signed_in.post("/practice/habits/conversion/")
    assert focus_of(player.pk).begun


def test_a_focus_outlasts_noise_and_changes_on_evidence(begun, player):
    assert play(player, ["rushing", WIN, "conversion", WIN, "rushing", "rushing"] * 3) == "conversion"
    assert play(player, ["rushing", "rushing", WIN, "rushing", "rushing", "conversion"] * 6) == "rushing"
    assert [one.habit for one in player.commitments.all()] == ["rushing", "conversion"]


def test_a_chosen_focus_stays_until_it_is_handed_back(begun, signed_in, player):
    today = signed_in.post("/players/ada/focus/", {"focus": "rushing"}, follow=True)
    assert today.context["focus"].key == "rushing"
    assert play(player, [WIN, "conversion"] * 30) == "rushing"
    signed_in.post("/players/ada/focus/", {"focus": ""})
    assert focus_of(player.pk).habit == "conversion"


def test_going_back_to_a_focus_keeps_the_day_that_work_began(begun, signed_in, player):
    began = focus_of(player.pk).made_at
    for focus in ("rushing", "conversion"):
        signed_in.put(API, {"focus": focus}, content_type="application/json")
    assert (focus_of(player.pk).made_at, player.commitments.count()) == (began, 2)


def test_practising_something_else_leaves_the_focus(begun, signed_in, player):
    assert signed_in.post("/practice/habits/rushing/").url.endswith("?topic=rushing")
    assert focus_of(player.pk).habit == "conversion"


def test_a_coach_chooses_for_a_pupil_and_a_stranger_cannot(coaching, pupils, make_user):
    page = f"/players/{pupils[0].username}/focus/"
    assert client_of(make_user("eve")).post(page, {"focus": "rushing"}).status_code == 404
    assert coaching.post(page, {"focus": "juggling"}).status_code == 400
    assert coaching.post(page, {"focus": "checking"}).status_code == 302
    assert "Checking before you move" in client_of(pupils[0]).get(f"/players/{pupils[0].username}/").text


@pytest.mark.parametrize(("losses", "asked"), [(8, ["player_summary"]), (2, [])])
def test_a_start_of_the_site_asks_for_the_focus_that_an_upgrade_left_out(player, losses, asked):
    store(player, [WIN, "conversion"] * losses)
    refresh_summary(player.pk)
    player.commitments.all().delete()
    Job.objects.all().delete()
    plan_missing_focuses()
    assert list(Job.objects.values_list("kind", flat=True)) == asked


def test_a_focus_on_the_clock_is_not_cleared_by_games_without_one(begun, signed_in):
    Game.objects.update(has_clocks=False)
    signed_in.post("/players/ada/focus/", {"focus": "time_trouble"})
    for address in ("", "habits/time_trouble/", "focus/"):
        page = signed_in.get(f"/players/ada/{address}").text
        assert "Cannot tell: no clock times" in page
        assert "decided none" not in page


def test_a_chosen_focus_moves_with_the_main_speed_and_leaves_its_promise_behind(begun, signed_in, player):
    signed_in.post("/players/ada/focus/", {"focus": "rushing"})
    assert focus_of(player.pk).estimate
    store(player, [WIN, "conversion"] * 30, speed=Speed.RAPID)
    refresh_summary(player.pk)
    focus = focus_of(player.pk)
    assert (focus.habit, focus.scale, focus.estimate) == ("rushing", "lichess-rapid", None)

import re
from dataclasses import replace

import pytest
from django.utils.html import escape

from coaching.cards.overview import focus_of, overview_of
from coaching.focus.choosing import choose_focus, follow_the_evidence
from coaching.goals.plan import plan_of
from coaching.models import Review, WeeklyGoal
from coaching.reviews.tagging import FOCUSES
from elocoach.pipeline import judge_moves
from engine.habits.routines import CHECKING
from jobs.queue import enqueue
from practice.missed_tests import missed_tests
from tests.engine.skills.simulated import in_the_opening, player_games, store, store_judged

PLAN, GOAL = "/players/ada/plan/", "missed_opening_prep"


@pytest.fixture(autouse=True)
def shaky(player):
    store(player, player_games(40, slips=in_the_opening(2.4)))
    choose_focus(player.pk, "opening_prep")


def clean(count, seed=1):
    return player_games(count, slips=in_the_opening(0), seed=seed)


def take(client, measure=GOAL, **more):
    return client.post("/goal/", {"take": measure, **more}, follow=True).text


def test_from_a_focus_to_its_goal_its_report_and_the_next_goal(signed_in, player):
    assert "10 more games, and you get a report." in signed_in.get(PLAN).text
    store(player, clean(4))
    assert signed_in.get("/players/ada/").text.count('<li class="met">') == 3, "One game had no test."
    assert "6 more games" in signed_in.get(PLAN).text
    store(player, clean(8, seed=2))
    page = signed_in.get(PLAN).text
    assert all(
        part in page
        for part in ("Goal met", "a real improvement", "What cannot be known yet", "Your next goal")
    )
    assert "Earlier goals" in take(signed_in)
    assert [goal.result is None for goal in player.goals.all()] == [True, False]


def test_taking_the_same_goal_or_focus_again_keeps_its_games(signed_in, player):
    store(player, clean(3))
    choose_focus(player.pk, "opening_prep")
    assert "7 more games" in take(signed_in)


def test_the_goal_follows_the_focus_and_one_that_was_ended_stays_ended(signed_in, player):
    choose_focus(player.pk, "checking")
    assert [goal.measure for goal in player.goals.all()] == ["missed_checking"]
    signed_in.post("/goal/", {"end": ""})
    judge_moves(player.pk)
    assert not player.goals.exists()


def test_a_goal_about_something_else_is_refused_and_the_old_one_stays(signed_in, player):
    assert "not on offer" in take(signed_in, "saving")
    assert plan_of(player.pk).taken.measure == GOAL


def test_a_later_game_does_not_count_before_an_earlier_one_has_been_looked_at(signed_in, player):
    first = clean(1)
    waiting = store(player, first, judged=False)
    store(player, clean(10, seed=2))
    enqueue("skills", player.pk, player.pk)
    assert (plan_of(player.pk).progress.games, plan_of(player.pk).waiting) == ((), 10)
    store_judged(Review.objects.filter(game__in=waiting), first)
    assert plan_of(player.pk).progress.games[0].game == waiting[0].pk


def test_practice_turns_to_the_misses_that_the_goal_counts(player):
    positions = [position for _, position in missed_tests(player.pk, "opening_prep")]
    assert len(positions) > 10
    assert max(position.ply for position in positions) < 22
    assert not list(missed_tests(player.pk, "rushing"))


@pytest.mark.parametrize(("asked", "letters"), [({"by_email": "on"}, 1), ({}, 0)])
def test_the_report_is_mailed_once_and_only_if_asked_for(
    signed_in, player, run_jobs, mailoutbox, asked, letters
):
    player.email = "ada@example.org"
    player.save()
    take(signed_in, **asked)
    for seed, games in enumerate((9, 1, 1)):
        store(player, clean(games, seed))
        judge_moves(player.pk)
        run_jobs("imports")
        assert len(mailoutbox) == letters * (seed > 0)
    assert all("Goal met" in letter.body and "Your next goal" in letter.body for letter in mailoutbox)


def test_email_is_offered_only_where_mail_is_set_up(signed_in, player, settings):
    player.email = "ada@example.org"
    player.save()
    assert "Email me the report" in signed_in.get(PLAN).text
    settings.EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
    assert "Email me the report" not in signed_in.get(PLAN).text


def test_the_api_takes_shows_and_ends_a_goal(signed_in, player):
    def put(measure):
        return signed_in.put("/api/v1/me/goal/", {"measure": measure}, content_type="application/json")

    assert put("endgame").status_code == put("juggling").status_code == 400
    assert put(GOAL).json()["current"]["report"] is None
    store(player, player_games(10, slips=in_the_opening(3), seed=1))
    plan = signed_in.get("/api/v1/players/ada/plan/").json()
    assert (plan["current"]["report"]["met"], plan["offers"][0]["measure"]) == (False, GOAL)
    assert signed_in.delete("/api/v1/me/goal/").status_code == 204
    assert WeeklyGoal.objects.get().result > 10


def point_to_checking(player):
    """The evidence speaks, on a day when the focus is the site's own and has not been begun."""
    player.commitments.update(automatic=True, begun=False, losses=0)
    overview = overview_of(player.pk)
    follow_the_evidence(player.pk, replace(overview, coaching=replace(overview.coaching, suggested=CHECKING)))
    return focus_of(player.pk).habit


def test_the_games_that_change_the_focus_first_finish_its_goal(signed_in, player, run_jobs, mailoutbox):
    player.email = "ada@example.org"
    player.save()
    take(signed_in, by_email="on")
    waiting = store(player, games := clean(10), judged=False)
    enqueue("skills", player.pk, player.pk)
    assert point_to_checking(player) == "opening_prep"
    store_judged(Review.objects.filter(game__in=waiting).order_by("game__started"), games)
    assert point_to_checking(player) == "checking"
    judge_moves(player.pk)
    run_jobs("imports")
    assert [(goal.habit, goal.result) for goal in player.goals.all()] == [
        ("checking", None),
        ("opening_prep", 0),
    ]
    assert ["Opening tests missed: 0 in these ten games" in letter.body for letter in mailoutbox] == [True]
    assert f"{FOCUSES['opening_prep'].title}. Taken on" in signed_in.get(PLAN).text


def test_a_goal_from_before_any_focus_runs_on_under_the_focuses_advice(signed_in, player):
    player.commitments.all().delete()
    assert point_to_checking(player) == "checking"
    assert plan_of(player.pk).taken.measure == GOAL
    page = signed_in.get(PLAN).text
    assert escape(CHECKING.advice) in page
    assert re.findall(r'action="/practice/habits/(\w+)/', page) == ["checking"]


@pytest.mark.parametrize("page", [PLAN, "/players/ada/", "/players/ada/habits/opening_prep/"])
def test_todays_practice_is_the_whole_day_on_every_page(signed_in, page):
    assert re.search(r'name="today"><button[^>]*>Today.{1,6}s practice', signed_in.get(page).text)


def test_the_tab_names_a_goal_at_another_speed(signed_in, player):
    assert "Your goal</h2>" in signed_in.get("/players/ada/").text
    player.goals.update(scale=player.goals.get().scale.replace("blitz", "rapid"))
    assert "Your goal · Lichess rapid</h2>" in signed_in.get("/players/ada/").text

import pytest

from coaching.goals.plan import plan_of
from coaching.models import Review, WeeklyGoal
from elocoach.pipeline import judge_moves
from jobs.queue import enqueue
from practice.goal_positions import goal_positions
from tests.engine.skills.simulated import in_the_opening, player_games, store, store_judged

PLAN = "/players/ada/plan/"


@pytest.fixture(autouse=True)
def hasty(player):
    return store(player, player_games(40, pace=0.35, slips=in_the_opening(2.4)))


def take(client, measure="hard_moves", **more):
    return client.post("/goal/", {"take": measure, **more}, follow=True).text


def test_from_taking_a_goal_to_its_report_and_the_next_goal(signed_in, player):
    assert "Take this goal" in signed_in.get(PLAN).text
    assert "10 more games, and you get a report." in take(signed_in)
    store(player, player_games(4, pace=1.4, seed=1))
    assert signed_in.get("/players/ada/").text.count('<li class="met">') == 4
    assert "6 more games" in signed_in.get(PLAN).text
    store(player, player_games(8, pace=1.4, seed=2))
    page = signed_in.get(PLAN).text
    assert all(
        part in page
        for part in ("Goal met", "a real improvement", "What cannot be known yet", "Your next goal")
    )
    assert 'class="primary" name="take" value="hard_moves"' not in page
    assert "Earlier goals" in take(signed_in, "opening")
    assert [goal.result is None for goal in player.goals.all()] == [True, False]


def test_taking_the_same_goal_again_keeps_its_games(signed_in, player):
    take(signed_in)
    store(player, player_games(3, pace=1, seed=1))
    assert "7 more games" in take(signed_in)


def test_a_goal_taken_by_mistake_can_be_swapped_or_ended_and_leaves_nothing(signed_in, player):
    take(signed_in)
    take(signed_in, "opening")
    assert [goal.measure for goal in player.goals.all()] == ["opening"]
    signed_in.post("/goal/", {"end": ""})
    assert not player.goals.exists()


def test_a_goal_that_is_not_on_offer_is_refused_and_the_old_one_stays(signed_in, player):
    take(signed_in)
    assert "not on offer" in take(signed_in, "saving")
    assert plan_of(player.pk).taken.measure == "hard_moves"


def test_a_later_game_does_not_count_before_an_earlier_one_has_been_looked_at(signed_in, player):
    take(signed_in)
    first = player_games(1, pace=1, seed=1)
    waiting = store(player, first, judged=False)
    store(player, player_games(10, pace=1, seed=2))
    enqueue("skills", player.pk, player.pk)
    assert (plan_of(player.pk).progress.games, plan_of(player.pk).waiting) == ((), 10)
    store_judged(Review.objects.filter(game__in=waiting), first)
    assert plan_of(player.pk).progress.games[0].game == waiting[0].pk


def test_practice_turns_to_the_slips_that_the_goal_counts(signed_in, player):
    take(signed_in, "opening")
    positions = [position for _, position in goal_positions(player.pk, "opening_prep")]
    assert player.commitments.first().habit == "opening_prep"
    assert len(positions) > 10
    assert max(position.ply for position in positions) < 22
    assert not list(goal_positions(player.pk, "rushing"))


@pytest.mark.parametrize(("asked", "letters"), [({"by_email": "on"}, 1), ({}, 0)])
def test_the_report_is_mailed_once_and_only_if_asked_for(
    signed_in, player, run_jobs, mailoutbox, asked, letters
):
    player.email = "ada@example.org"
    player.save()
    take(signed_in, **asked)
    for seed, games in enumerate((9, 1, 1)):
        store(player, player_games(games, pace=1.4, seed=seed))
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
    assert put("hard_moves").json()["current"]["report"] is None
    store(player, player_games(10, pace=0.35, seed=1))
    plan = signed_in.get("/api/v1/players/ada/plan/").json()
    assert (plan["current"]["report"]["met"], plan["offers"][0]["measure"]) == (False, "hard_moves")
    assert signed_in.delete("/api/v1/me/goal/").status_code == 204
    assert WeeklyGoal.objects.get().result < 4

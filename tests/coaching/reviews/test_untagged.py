"""Losses with no habit, and drills whose tags change."""

from dataclasses import replace

import pytest
from django.utils import timezone

from elocoach.pipeline import save_review
from practice.models import Schedule
from teaching.assignments import assign
from teaching.examples import examples_of
from teaching.group import Group
from tests.coaching.made_up import FEN, UNREVIEWED, WIN, review_with, store
from tests.practice.positions import solve, unscored_drill


@pytest.mark.any_database
def test_a_loss_with_no_habit_can_be_filtered_for_assigned_and_practised(coach, pupils, client, run_jobs):
    pupil = pupils[0]
    untagged, *_ = store(pupil, ["", "rushing", WIN, UNREVIEWED])
    client.force_login(pupil)
    listed = client.get(f"/api/v1/players/{pupil.username}/games/?habit=untagged").json()["results"]
    assert [game["id"] for game in listed] == [untagged.pk]
    assert [one.game for one in examples_of(Group(coach), "untagged")] == [untagged]

    homework = assign(Group(coach), [pupil], timezone.localdate(), habit="untagged").homework.get()
    client.post(f"/homework/{homework.pk}/")
    run_jobs("reviews")
    drill = Schedule.objects.get(exercise__habit="untagged", exercise__game=untagged, exercise__fen=FEN)
    client.post(f"/api/v1/drills/{drill.pk}/answer/", {"move": "b8c6"}, content_type="application/json")
    assert homework.answers.get().correct


def test_drills_follow_a_new_review_as_they_follow_a_correction(player):
    (game,) = store(player, ["rushing bad_trade"])
    solve(answered := unscored_drill(player, "rushing", game=game, ply=3))
    unscored_drill(player, "bad_trade", game=game, ply=3)
    save_review(game, review_with("king_safety"))
    assert list(Schedule.objects.values_list("pk", "due")) == [(answered.pk, None)]
    save_review(game, review_with("rushing"))
    assert Schedule.objects.get().due

    elsewhere = review_with("rushing")
    save_review(game, replace(elsewhere, decisive=replace(elsewhere.decisive, ply=2)))
    assert Schedule.objects.get().due is None

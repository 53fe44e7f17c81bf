import datetime as dt

import pytest
from django.urls import reverse
from django.utils import timezone

from coaching.models import Review
from coaching.reviews import planning, running
from coaching.reviews.progress import progress_of, retry_stuck_work
from games.importing import start_import
from jobs.models import Job
from jobs.worker import run_next
from tests.short_games import HUNG_QUEENS, WINS, archive, pgn


@pytest.fixture
def upload(player, run_jobs):
    def upload_games(text):
        start_import(player.pk, "games.pgn", [text.encode()])
        player.imports.update(owner_name="Ada")
        run_jobs("imports")
        run_next("reviews")

    return upload_games


@pytest.fixture
def losses(player, upload, run_jobs, monkeypatch):
    """Three reviewed losses, the oldest first, of which only the newest has had a whole review."""
    monkeypatch.setattr(running, "NEWEST_WHOLE", 1)
    upload("".join(pgn(moves, day=day) for day, moves in enumerate(HUNG_QUEENS[:3], 1)))
    run_jobs("reviews")
    return list(player.games.order_by("started"))


def brief(game):
    return Review.objects.get(game=game).findings.brief


def test_opening_an_older_game_makes_its_review_whole_and_leaves_its_habits(signed_in, losses, run_jobs):
    assert [brief(game) for game in losses] == [True, True, False]
    old, status = losses[0], reverse("coaching:closer_look_status", args=[losses[0].pk])
    before = old.review.findings
    assert "closer-look" not in signed_in.get(losses[2].get_absolute_url()).text
    assert "Looking more closely" in signed_in.get(old.get_absolute_url()).text
    assert signed_in.get(status).status_code == 204
    run_jobs("reviews")
    assert "Show it" in signed_in.get(status).text
    assert "closer-look" not in signed_in.get(old.get_absolute_url()).text
    after = Review.objects.get(game=old).findings
    assert (after.brief, after.decisive, after.win_chances) == (False, before.decisive, before.win_chances)
    assert brief(losses[1])


@pytest.mark.any_database
def test_reading_many_games_asks_for_only_a_few_closer_looks(signed_in, losses, monkeypatch):
    monkeypatch.setattr(running, "MOST_CLOSER_LOOKS", 1)
    for game in losses[:2]:
        assert signed_in.get(reverse("coaching_api:game", args=[game.pk])).json()["review"]["brief"]
    assert list(Job.objects.filter(kind="closer_look").values_list("target", flat=True)) == [losses[0].pk]
    assert "Looking more closely" in signed_in.get(losses[1].get_absolute_url()).text
    run_next("reviews")
    assert signed_in.get(reverse("coaching:closer_look_status", args=[losses[1].pk])).status_code == 204
    assert list(Job.objects.filter(kind="closer_look").values_list("target", flat=True)) == [losses[1].pk]


@pytest.mark.any_database
def test_a_closer_look_that_failed_says_so_and_can_be_tried_again(signed_in, player, losses):
    status = reverse("coaching:closer_look_status", args=[losses[0].pk])
    signed_in.get(status)
    Job.objects.filter(kind="closer_look").update(state=Job.State.FAILED, error="Stockfish stopped.")
    for page in (status, losses[0].get_absolute_url(), reverse("coaching:tab", args=[player.username])):
        assert "Stockfish stopped." in signed_in.get(page).text
    retry_stuck_work(player.pk)
    assert signed_in.get(status).status_code == 204


def test_the_newest_wins_are_scanned_before_the_older_losses(player, upload, monkeypatch):
    monkeypatch.setattr(planning, "FIRST_LOSSES", 2)
    upload(
        "".join(pgn(moves, day=day) for day, moves in enumerate(HUNG_QUEENS[:3], 1)) + pgn(WINS[0], "0-1", 9)
    )
    line = Job.objects.filter(kind="review").order_by("priority", "turn").values_list("target", flat=True)
    assert [player.games.get(pk=pk).date.day for pk in line] == [3, 2, 9, 1]


@pytest.mark.any_database
def test_the_tab_says_how_much_is_left_and_how_long_it_will_take(signed_in, player, upload):
    upload(archive())
    tab = reverse("coaching:tab", args=[player.username])
    assert "to go" not in signed_in.get(tab).text
    while Review.objects.count() < 8:
        run_next("reviews")
    assert "Every loss is reviewed. 2 other games are left. Under 1 minute to go." in signed_in.get(tab).text
    Review.objects.update(reviewed_at=timezone.now() - dt.timedelta(minutes=10))
    assert progress_of(player.pk).backlog.minutes is None

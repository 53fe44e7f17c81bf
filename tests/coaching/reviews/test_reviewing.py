import io

import chess.pgn
import pytest
from django.utils import timezone

from coaching.cards.player_summary import summary_of
from coaching.cards.worth import MIN_REVIEWED_LOSSES
from coaching.models import FirstCards, Review
from coaching.reviews.correcting import correct_tags
from coaching.reviews.worker_engine import worker_engine
from elocoach.pipeline import plan_reviews, refresh_repertoire
from games.importing import start_import
from jobs.leases import claimable
from jobs.models import Job
from jobs.worker import run_next
from tests import short_games
from tests.coaching.made_up import store
from tests.practice.positions import solve, unscored_drill
from tests.short_games import HUNG_QUEENS, WINS, pgn


@pytest.fixture
def bring(run_jobs):
    """Import games and plan their reviews, but run none of those."""

    def bring_games(player, text):
        start_import(player.pk, "games.pgn", [text.encode()])
        player.imports.update(owner_name="Ada")
        run_jobs("imports")
        while Job.objects.filter(kind="plan_reviews").exists():
            run_next("reviews")

    return bring_games


def review_order():
    return list(
        Review.objects.order_by("reviewed_at").values_list("game__player__username", "game__date__day")
    )


@pytest.mark.any_database
def test_every_loss_is_reviewed_newest_first_and_wins_are_scanned_after(player, bring, run_jobs):
    bring(player, short_games.archive())
    run_jobs()
    assert [day for _, day in review_order()] == [10, 9, 8, 7, 6, 5, 4, 3, 2, 1]
    efforts = list(Review.objects.order_by("game__started").values_list("effort", flat=True))
    assert efforts == ["scan"] * 3 + ["loss"] * 7
    counts = {count.habit: count.decided for count in summary_of(player).habit_counts.counts}
    assert counts == {"hanging_piece": 6, "threat_response": 1}


@pytest.mark.any_database
def test_one_players_backlog_does_not_hold_up_another(player, make_user, bring, run_jobs):
    bring(player, "".join(pgn(moves, day=day) for day, moves in enumerate(HUNG_QUEENS[:4], 1)))
    bring(make_user("newcomer"), pgn(HUNG_QUEENS[0]))
    run_jobs()
    assert [name for name, _ in review_order()].index("newcomer") <= 1


def test_a_missing_engine_is_named_on_the_tab_and_a_retry_recovers(
    signed_in, player, bring, run_jobs, monkeypatch
):
    bring(player, pgn(HUNG_QUEENS[0]))
    with monkeypatch.context() as broken:
        broken.setenv("STOCKFISH_PATH", "/nowhere/stockfish")
        worker_engine.cache_clear()
        run_jobs()
    assert "which is not a program" in signed_in.get("/players/ada/").text
    signed_in.post("/retry/")
    run_jobs()
    assert Review.objects.get().habits == ["hanging_piece"]
    assert "which is not a program" not in signed_in.get("/players/ada/").text


def test_a_win_can_be_reviewed_in_full(signed_in, player, bring, run_jobs):
    bring(player, pgn(WINS[0], "0-1"))
    signed_in.post(f"/games/{player.games.get().pk}/review/")
    run_jobs()
    assert Review.objects.get().effort == "full"


def test_the_export_holds_the_game_and_its_review(signed_in, player, bring, run_jobs):
    bring(player, pgn(HUNG_QUEENS[0]))
    run_jobs()
    text = signed_in.get(f"/games/{player.games.get().pk}/pgn/").text
    game = chess.pgn.read_game(io.StringIO(text))
    blunder = list(game.mainline())[3]
    assert (game.errors, game.headers["Black"], blunder.san()) == ([], "Ada", "Qh4")
    assert "queen" in " ".join(blunder.comments)
    assert len(blunder.parent.variations) == 2


def test_undoing_a_correction_brings_its_drill_back(player):
    (game,) = store(player, ["rushing"])
    solve(drill := unscored_drill(player, "rushing", game=game))
    leak = unscored_drill(player, "opening_prep", game=game)
    correct_tags(game, [], player)
    assert player.schedules.get(pk=drill.pk).due is None
    correct_tags(game, None, player)
    assert list(player.schedules.filter(due__isnull=False)) == [drill]
    assert player.schedules.contains(leak)


def test_a_game_dated_in_the_future_does_not_use_up_the_later_games(player):
    *dated, mistyped = store(player, ["rushing"] * (MIN_REVIEWED_LOSSES + 1))
    player.games.filter(pk=mistyped.pk).update(started=timezone.now().replace(year=2196))
    plan_reviews(player.pk)
    assert FirstCards.objects.get().newest_game == dated[-1].started


@pytest.mark.any_database
def test_opening_repairs_wait_for_a_newcomers_first_reviews(player, bring, monkeypatch):
    monkeypatch.setattr("elocoach.pipeline.rebuild_repertoire", lambda _player: True)
    bring(player, short_games.archive())
    refresh_repertoire(player.pk)
    line = claimable("reviews").filter(kind__in=["review", "leaks"]).order_by("priority", "turn", "id")
    assert [job.kind for job in line] == ["review"] * 10 + ["leaks"]

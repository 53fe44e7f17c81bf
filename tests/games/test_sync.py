import datetime as dt

import pytest
from django.utils import timezone

from games import syncing
from games.importing import start_import
from games.linking import link_account, unlink_account
from games.models import ChessSite, Import
from jobs.leases import claim
from jobs.models import Job
from jobs.tasks import sweep
from jobs.worker import run_next
from tests.games.archives import made_up, pgn_of
from tests.games.sites.fake_site import MadeUpGame, Reply


def test_a_sync_keeps_clocks_ratings_and_the_ending(fake, link, player, where):
    played = MadeUpGame(ending="flag")
    fake.add_games("player", [played])
    account = link(where)
    game = player.games.get()
    assert (game.outcome, game.ending, game.rating, game.opponent_rating) == ("loss", "flag", 1500, 1520)
    assert list(game.record.clocks) == played.clocks
    assert (account.name, account.source.state, account.source.progress) == ("Player", "done", 1)
    assert player.jobs.filter(kind="plan_reviews").exists()
    assert all("admin@example.org" in request.headers["User-Agent"] for request in fake.requests)


def test_a_lichess_sync_keeps_evals(fake, link, player):
    fake.add_games("player", [MadeUpGame(evals=tuple(range(10, 110, 10)))])
    link()
    assert player.games.get().record.evals == tuple(range(10, 110, 10))


def test_new_games_arrive_on_the_schedule_and_none_doubles(fake, link, later, player, where):
    fake.add_games("player", made_up(3))
    link(where)
    for expected in (5, 7):
        fake.add_games("player", made_up(2))
        later(hours=5)
        assert player.games.count() == expected - 2
        later(hours=1)
        assert player.games.count() == expected


def test_the_celery_sweep_wakes_a_due_timer(link, monkeypatch):
    link()
    nudged = []
    monkeypatch.setattr("jobs.tasks.nudge", lambda queue, jobs: nudged.append(queue))
    sweep()
    assert nudged == []
    Job.objects.filter(kind="sync_timer").update(available_at=timezone.now())
    sweep()
    assert nudged == ["imports"]


def test_a_later_sync_asks_only_for_what_is_new(fake, link, later, where):
    fake.add_games("player", made_up(3))
    link(where)
    fake.requests.clear()
    later(hours=6)
    assert "since" in fake.requests[0].query if where == "lichess" else 304 in fake.statuses


@pytest.mark.parametrize("file_first", [True, False])
def test_a_game_from_a_sync_and_from_a_file_is_one_game(fake, link, upload, player, where, file_first):
    games = made_up(3)
    fake.add_games("player", games)
    steps = [lambda: upload(pgn_of(games, where)), lambda: link(where)]
    for step in steps if file_first else reversed(steps):
        step()
    assert [game.sources.count() for game in player.games.all()] == [2, 2, 2]


def test_a_cut_stream_is_taken_up_again(fake, link, later, player, where):
    fake.add_games("player", made_up(8))
    fake.cut_stream(5)
    account = link(where)
    assert (player.games.count(), account.source.state) == (5 if where == "lichess" else 0, "reading")
    later(seconds=5)
    assert (player.games.count(), player.imports.get().state) == (8, "done")


def test_one_players_429_makes_everyone_wait_for_that_site_only(fake, link, later, player, make_user):
    other = make_user("bob")
    fake.add_games("player", made_up(2))
    fake.rate_limit()
    link()
    link(owner=other)
    later(seconds=30)
    assert fake.statuses == [429]
    assert other.jobs.get(kind="import").error == "Lichess asked us to wait before fetching more games."
    link("chesscom")
    assert (player.games.count(), other.games.count()) == (2, 0)
    later(seconds=31)
    assert (player.games.count(), other.games.count()) == (4, 2)


def test_a_site_is_asked_by_one_worker_at_a_time_and_a_dead_one_lets_go(fake, link, player, make_user, later):
    fake.add_games("player", made_up(2))
    first = link_account(make_user("bob").pk, "lichess", "player")
    assert claim("imports").target == first.source_id
    ChessSite.objects.create(site="lichess", held_by=first.source_id)
    link()
    assert fake.requests == []
    later(seconds=31)
    assert player.games.count() == 2


def test_a_long_sync_stores_the_newest_first_and_lets_an_upload_pass(
    fake, player, make_user, monkeypatch, run_jobs
):
    monkeypatch.setattr(syncing, "TURN_SECONDS", -1)
    games = made_up(120)
    fake.add_games("player", games)
    link_account(player.pk, "lichess", "player")
    other = make_user("bob")
    start_import(other.pk, "games.pgn", [pgn_of(made_up(2)).encode()])
    run_next("imports")
    assert set(player.games.values_list("opponent", flat=True)) == {game.black for game in games[-50:]}
    assert player.jobs.filter(kind="plan_reviews").exists()
    run_next("imports")
    run_next("imports")
    assert (player.games.count(), other.games.count()) == (50, 2)
    run_jobs("imports")
    assert player.games.count() == 120


def test_a_month_longer_than_a_turn_is_still_finished(fake, link, player, monkeypatch):
    monkeypatch.setattr(syncing, "TURN_SECONDS", -1)
    fake.add_games("player", made_up(110, started=dt.datetime(2024, 3, 5, tzinfo=dt.UTC)))
    fake.add_empty_month("player", "2024/02")
    assert link("chesscom").source.state == "done"
    assert player.games.count() == 110


def test_a_skipped_game_is_listed_once_however_often_it_comes(fake, link, later, player):
    fake.add_lichess_json("player", [MadeUpGame().lichess_json() | {"variant": "atomic"}])
    link()
    fake.add_games("player", made_up(1))
    later(hours=6)
    source = player.imports.get()
    assert (source.skipped, source.skipped_games.count(), source.added) == (1, 1, 1)


@pytest.mark.parametrize(("name", "badge"), [("nobody", "No such player"), ("player", "Account closed")])
def test_a_missing_account_is_named_as_such_and_left_alone(fake, link, later, signed_in, where, name, badge):
    fake.close_account("player")
    assert name in link(where, name).source.error
    assert badge in signed_in.get("/add/").text
    fake.requests.clear()
    later(days=1)
    assert fake.requests == []


def test_a_site_that_stays_down_is_left_until_the_next_scheduled_sync(fake, link, later, player):
    fake.add_games("player", made_up(1))
    for _ in range(len(syncing.RETRY_SECONDS) + 1):
        fake.answer_next(Reply(503))
    link()
    for seconds in syncing.RETRY_SECONDS:
        later(seconds=seconds)
    assert "error 503" in player.imports.get().error
    later(hours=6)
    assert (player.games.count(), player.imports.get().error) == (1, "")


def test_unlinking_in_the_middle_stops_the_sync_and_keeps_its_games(fake, player, monkeypatch, later):
    monkeypatch.setattr(syncing, "TURN_SECONDS", -1)
    fake.add_games("player", made_up(60))
    account = link_account(player.pk, "lichess", "player")
    run_next("imports")
    unlink_account(account)
    later(days=1)
    assert (player.games.count(), player.imports.get().state) == (50, Import.State.DONE)
    assert not Job.objects.filter(queue="imports").exists()


def test_a_long_sync_hands_the_site_to_one_that_found_it_busy(fake, player, make_user, monkeypatch, later):
    monkeypatch.setattr(syncing, "TURN_SECONDS", -1)
    fake.add_games("player", made_up(120))
    fake.add_games("bob", made_up(2, white="bob"))
    link_account(player.pk, "lichess", "player")
    waiting = link_account(make_user("bob").pk, "lichess", "bob")
    Job.objects.filter(player=waiting.player).update(available_at=timezone.now() + dt.timedelta(seconds=600))
    monkeypatch.setattr("games.site_access.HANDOVER_SECONDS", 1200)
    later(seconds=0)
    later(seconds=600)
    assert (player.games.count(), waiting.player.games.count()) == (50, 2)
    later(seconds=600)
    assert player.games.count() == 120


def test_a_sync_tells_that_an_uploaded_chesscom_game_was_casual(fake, link, upload, player):
    games = made_up(2, rated=False)
    upload(pgn_of(games, "chesscom"))
    fake.add_games("player", games)
    link("chesscom")
    assert [game.uncounted for game in player.games.all()] == ["casual", "casual"]

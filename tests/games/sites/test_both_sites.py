import copy

import pytest

from games.record import Ending, Site, Uncounted
from games.sites import (
    ClosedAccount,
    RateLimited,
    SiteError,
    SiteUnavailable,
    UnknownAccount,
    http,
    open_site,
)
from tests.games.sites.conftest import CONTACT
from tests.games.sites.fake_site import FakeSite, MadeUpGame, Reply
from tests.games.sites.syncing import newest_first, sync


def test_an_account_is_named_as_the_site_spells_it(either):
    assert either.check_account(" @pLAYER ").name == "Player"


def test_an_unknown_account_is_named(either):
    with pytest.raises(UnknownAccount, match="no player called nobody"):
        either.check_account("nobody")
    assert isinstance(sync(either, name="nobody").error, UnknownAccount)


def test_a_closed_account_is_told_from_an_unknown_one(site, either):
    site.add_games("player", [MadeUpGame()])
    cursor = sync(either).cursor
    site.close_account("player")
    with pytest.raises(ClosedAccount):
        either.check_account("player")
    assert isinstance(sync(either, cursor).error, ClosedAccount)


@pytest.mark.parametrize("name", ["", "../admin", "a b", "player?max=1", "plåyer", "x" * 51])
def test_a_name_that_no_account_could_have_makes_no_request(site, either, name):
    with pytest.raises(UnknownAccount):
        either.check_account(name)
    assert isinstance(sync(either, name=name).error, UnknownAccount)
    assert site.requests == []


def test_an_account_without_games_syncs_to_nothing(either):
    synced = sync(either)
    assert (synced.items, synced.error) == ([], None)


def test_games_come_newest_first_in_small_batches(site, either):
    games = [MadeUpGame() for _ in range(230)]
    site.add_games("player", games)
    assert max(len(batch.items) for batch in either.fetch("player", {})) <= 100
    assert sync(either).numbers == newest_first(games)


def test_a_sync_stopped_after_any_batch_loses_no_game(site, either):
    games = [MadeUpGame() for _ in range(130)]
    site.add_games("player", games)
    stored = set()
    for batch in list(either.fetch("player", {})):
        stored |= {game.site_id for game in batch.items}
        assert len(stored | {game.site_id for game in sync(either, batch.cursor).items}) == len(games)


def test_fetching_leaves_the_cursor_it_was_given_alone(site, either):
    site.add_games("player", [MadeUpGame()])
    cursor = sync(either).cursor
    before = copy.deepcopy(cursor)
    site.add_games("player", [MadeUpGame()])
    assert sync(either, cursor).cursor != before
    assert cursor == before


def test_a_cursor_that_makes_no_sense_starts_afresh(site, either):
    site.add_games("player", [MadeUpGame()])
    assert len(sync(either, {"newest": "yesterday", "complete": 3}).items) == 1


@pytest.mark.parametrize("ending", [Ending.RESIGNED, Ending.FLAG, Ending.LEFT])
def test_each_sites_word_for_an_ending_is_understood(site, either, ending):
    site.add_games("player", [MadeUpGame(ending=ending.value)])
    assert sync(either).items[0].ending is ending


def test_an_unrated_game_is_casual(site, either):
    site.add_games("player", [MadeUpGame(rated=False), MadeUpGame()])
    assert [game.uncounted for game in sync(either).items] == [None, Uncounted.CASUAL]


def test_a_game_with_an_illegal_move_is_skipped_and_the_rest_arrive(site, either):
    site.add_games("player", [MadeUpGame(), MadeUpGame(moves="e4 e5 Ke3"), MadeUpGame()])
    first, skipped, last = sync(either).items
    assert (first.index, skipped.reason, last.index) == (0, "Move 2. Ke3 is illegal.", 2)


def test_every_request_gives_a_contact(site, either):
    site.add_games("player", [MadeUpGame()])
    sync(either)
    assert {request.headers["User-Agent"] for request in site.requests} == {f"EloCoach (contact: {CONTACT})"}


def test_a_rate_limit_ends_the_sync_with_its_wait_and_no_retry(site, either):
    site.rate_limit(retry_after=90)
    error = sync(either).error
    assert isinstance(error, RateLimited)
    assert (error.wait, len(site.requests)) == (90, 1)


@pytest.mark.parametrize(
    "reply",
    [
        Reply(500),
        Reply(503, b"Down for maintenance"),
        Reply(404, b"<html>Not found</html>", {"Content-Type": "text/html"}),
        Reply(200, b"<html>Prove that you are human</html>"),
        Reply(200, b"[1, 2]"),
        Reply(200, b'{"username": "pla', cut=True),
    ],
)
def test_a_bad_reply_is_the_sites_trouble_and_not_a_missing_account(site, either, reply):
    site.answer_next(reply)
    with pytest.raises(SiteUnavailable):
        either.check_account("player")
    site.answer_next(reply)
    assert isinstance(sync(either).error, SiteUnavailable)


def test_a_site_that_stays_silent_times_out(site, either, monkeypatch):
    monkeypatch.setattr(http, "TIMEOUT", (5, 0.05))
    site.answer_next(Reply(silent=True))
    assert "did not answer in time" in str(sync(either).error)


def test_an_endless_reply_is_abandoned(site, either, monkeypatch):
    monkeypatch.setattr(http, "MAX_REPLY_BYTES", 1000)
    monkeypatch.setattr(http, "MAX_LINE_BYTES", 1000)
    site.answer_next(Reply(200, b"x" * 5000))
    assert "too long" in str(sync(either).error)


def test_a_redirect_is_followed_only_within_the_site(site, either):
    with FakeSite() as elsewhere:
        site.answer_next(Reply(302, headers={"Location": f"{elsewhere.url}/api/user/player"}))
        with pytest.raises(SiteUnavailable):
            either.check_account("player")
        assert elsewhere.requests == []
    site.answer_next(Reply(301, headers={"Location": site.requests[0].path}))
    assert either.check_account("player").name == "Player"


def test_a_refusal_suggests_uploading(site, either):
    site.answer_next(Reply(403))
    with pytest.raises(SiteError, match="upload"):
        either.check_account("player")


def test_the_token_goes_to_lichess_only(site):
    for kind in (Site.LICHESS, Site.CHESSCOM):
        open_site(kind, site.url, contact=CONTACT, token="made-up").check_account("player")
    assert [request.headers.get("Authorization") for request in site.requests] == ["Bearer made-up", None]

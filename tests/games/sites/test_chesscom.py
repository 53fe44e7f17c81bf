import datetime as dt
import json

from games.record import Speed, Uncounted
from games.sites import RateLimited, SiteUnavailable
from tests.games.pgn.samples import read_one
from tests.games.sites.fake_site import FakeSite, MadeUpGame, Reply
from tests.games.sites.syncing import newest_first, sync


def in_month(month, day=10):
    return MadeUpGame(started=dt.datetime(2024, month, day, tzinfo=dt.UTC))


def months_asked(site):
    asked = [
        (request.path[-2:], status) for request, status in zip(site.requests, site.statuses, strict=True)
    ]
    site.requests.clear()
    site.statuses.clear()
    return [(int(month), status) for month, status in asked if month.isdigit()]


def synced_with(site, chesscom, **changes):
    site.add_chesscom_json("player", [MadeUpGame().chesscom_json() | changes])
    return sync(chesscom).items[0]


def test_a_synced_game_equals_its_pgn_export(site, chesscom):
    game = MadeUpGame(ending="flag")
    site.add_games("player", [game])
    assert sync(chesscom, name="PLAYER").items == [read_one(game.chesscom_pgn())]


def test_a_later_sync_asks_only_whether_the_last_two_months_changed(site, chesscom):
    site.add_games("player", [in_month(month) for month in (1, 2, 3, 4)])
    cursor = sync(chesscom).cursor
    assert months_asked(site) == [(4, 200), (3, 200), (2, 200), (1, 200)]
    assert sync(chesscom, cursor).items == []
    assert months_asked(site) == [(4, 304), (3, 304)]


def test_a_month_that_grew_before_a_long_pause_is_read_again(site, chesscom):
    games = [in_month(1)]
    site.add_games("player", games)
    cursor = sync(chesscom).cursor
    later = [in_month(1, day=20), in_month(2), in_month(3), in_month(4)]
    site.add_games("player", later)
    assert sync(chesscom, cursor).numbers == newest_first(games + later)


def test_empty_and_missing_months_do_not_stop_older_ones(site, chesscom):
    old, missed = in_month(1), in_month(2)
    site.add_games("player", [old, missed])
    for month in ("2024/03", "2024/04"):
        site.add_empty_month("player", month)
    site.answer_next(Reply(404, b"{}", {"Content-Type": "application/json"}), path="2024/02")
    first = sync(chesscom)
    assert (first.numbers, first.error) == ([old.number], None)
    assert sync(chesscom, first.cursor).numbers == [missed.number]


def test_a_month_that_is_gone_is_never_asked_for_again(site, chesscom):
    site.add_games("player", [in_month(1)])
    site.answer_next(Reply(410), path="2024/01")
    sync(chesscom, sync(chesscom).cursor)
    assert months_asked(site) == [(1, 410)]


def test_a_rate_limited_sync_resumes_at_the_month_it_reached(site, chesscom):
    games = [in_month(month) for month in (1, 2, 3, 4, 5)]
    site.add_games("player", games)
    site.rate_limit(path="2024/02")
    first = sync(chesscom)
    assert isinstance(first.error, RateLimited)
    assert first.numbers + sync(chesscom, first.cursor).numbers == newest_first(games)


def test_a_month_cut_short_is_read_whole_next_time(site, chesscom):
    site.add_games("player", [in_month(1), in_month(1, day=11)])
    site.cut_stream(after_games=1)
    first = sync(chesscom)
    assert isinstance(first.error, SiteUnavailable)
    assert len(sync(chesscom, first.cursor).items) == 2


def test_an_archive_address_on_another_host_is_not_followed(site, chesscom):
    site.add_games("player", [in_month(1)])
    with FakeSite() as elsewhere:
        archives = {"archives": [f"{elsewhere.url}/pub/player/player/games/2024/01"]}
        site.answer_next(Reply(200, json.dumps(archives).encode()), path="archives")
        assert len(sync(chesscom).items) == 1
        assert elsewhere.requests == []


def test_bughouse_has_no_pgn_and_is_skipped_by_name(site, chesscom):
    skipped = synced_with(site, chesscom, rules="bughouse", pgn=None)
    assert ("Bughouse" in skipped.reason, skipped.label) == (True, "player – opponent")


def test_a_game_against_the_coach_is_against_a_computer(site, chesscom):
    pgn = MadeUpGame().chesscom_pgn().replace("Live Chess", "Play vs Coach")
    assert synced_with(site, chesscom, pgn=pgn, rated=False).uncounted is Uncounted.COMPUTER


def test_the_sites_own_speed_is_kept(site, chesscom):
    assert synced_with(site, chesscom, time_class="rapid").speed is Speed.RAPID

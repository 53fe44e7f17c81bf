import datetime as dt
from dataclasses import replace

import pytest

from games.record import MATE, Speed, Uncounted
from games.sites import SiteUnavailable
from tests.games.pgn.samples import read_one
from tests.games.sites.fake_site import MadeUpGame
from tests.games.sites.syncing import newest_first, sync


def on_day(day, **fields):
    return MadeUpGame(started=dt.datetime(2024, 1, 1, tzinfo=dt.UTC) + dt.timedelta(days=day), **fields)


def synced_with(site, lichess, **changes):
    site.add_lichess_json("player", [MadeUpGame().lichess_json() | changes])
    return sync(lichess).items[0]


@pytest.mark.parametrize("ending", ["resigned", "flag", "left"])
def test_a_synced_game_equals_its_pgn_export(site, lichess, ending):
    game = MadeUpGame(ending=ending, evals=(20, 25, -130))
    site.add_games("player", [game])
    [record] = sync(lichess).items
    assert record == read_one(game.lichess_pgn())
    assert (record.clocks[:2], record.evals[2:4], record.white_elo) == ((300, 299), (-130, None), 1500)


def test_a_later_sync_fetches_only_the_overlap_and_what_is_new(site, lichess):
    old, recent, new = on_day(0), on_day(30), on_day(60)
    site.add_games("player", [old, recent])
    cursor = sync(lichess).cursor
    site.add_games("player", [new])
    assert sync(lichess, cursor).numbers == [new.number, recent.number]


def test_a_game_that_outlasts_the_overlap_arrives_once_it_ends(site, lichess):
    long, later = on_day(0, ending="ongoing"), on_day(90)
    site.add_games("player", [long, later])
    first = sync(lichess)
    second = sync(lichess, first.cursor)
    assert first.numbers == second.numbers == [later.number]
    site.add_games("player", [replace(long, ending="resigned")])
    third = sync(lichess, second.cursor)
    assert third.numbers == [later.number, long.number]
    assert sync(lichess, third.cursor).numbers == [later.number]


def test_a_cut_stream_keeps_its_games_and_resumes_with_new_ones_first(site, lichess):
    games = [on_day(day) for day in range(80)]
    site.add_games("player", games)
    site.cut_stream(after_games=60)
    first = sync(lichess)
    assert isinstance(first.error, SiteUnavailable)
    assert first.numbers == newest_first(games[20:])
    new = on_day(100)
    site.add_games("player", [new])
    assert sync(lichess, first.cursor).numbers == newest_first([new, *games[:21]])


def test_a_stream_that_ends_early_without_an_error_loses_nothing(site, lichess):
    games = [on_day(day) for day in range(10)]
    site.add_games("player", games)
    site.cut_stream(after_games=4, cleanly=True)
    assert sync(lichess).numbers == newest_first(games)


def test_a_cut_between_games_of_the_same_millisecond_loses_none(site, lichess):
    games = [on_day(0) for _ in range(6)]
    site.add_games("player", games)
    site.cut_stream(after_games=3)
    first = sync(lichess)
    assert {*first.numbers, *sync(lichess, first.cursor).numbers} == {game.number for game in games}


def test_the_wait_after_a_rate_limit_is_at_least_a_minute(site, lichess):
    site.rate_limit(retry_after=5)
    assert sync(lichess).error.wait == 60


@pytest.mark.parametrize(
    ("opponent", "name", "uncounted"),
    [
        ({"aiLevel": 3}, "lichess AI level 3", Uncounted.COMPUTER),
        ({"user": {"name": "engine", "title": "BOT"}, "rating": 1500}, "engine", Uncounted.COMPUTER),
        ({}, "Anonymous", None),
    ],
)
def test_an_opponent_may_be_the_ai_a_bot_or_anonymous(site, lichess, opponent, name, uncounted):
    game = synced_with(site, lichess, players={"white": {"user": {"name": "player"}}, "black": opponent})
    assert (game.black, game.uncounted) == (name, uncounted)


def test_a_mate_in_the_analysis_keeps_its_side(site, lichess):
    assert synced_with(site, lichess, analysis=[{"mate": 3}, {"mate": -2}]).evals[:2] == (MATE - 3, 2 - MATE)


def test_a_correspondence_game_is_daily(site, lichess):
    game = synced_with(site, lichess, speed="correspondence", clock=None, clocks=[], daysPerTurn=3)
    assert (game.speed, game.time_control, game.clocks) == (Speed.DAILY, None, ())


def test_a_game_nobody_started_is_aborted(site, lichess):
    assert synced_with(site, lichess, status="noStart", moves="").uncounted is Uncounted.ABORTED


def test_a_variant_is_skipped_by_name(site, lichess):
    assert "King of the Hill" in synced_with(site, lichess, variant="kingOfTheHill").reason


def test_a_game_in_an_unexpected_shape_is_skipped(site, lichess):
    assert "could not be read" in synced_with(site, lichess, players="both").reason

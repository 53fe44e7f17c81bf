import json
from dataclasses import replace

from games.identity import fingerprint
from games.pgn import read_games
from games.record import Ending, GameRecord, Speed
from tests.games.pgn.samples import read_one
from tests.games.sites.syncing import sync
from tests.reference_data import DATA, needs_reference_data

pytestmark = needs_reference_data


def test_real_lichess_games_are_the_same_games_as_in_the_players_file(site, lichess):
    replies = [json.loads(line) for line in (DATA / "api/lichess-games.ndjson").read_text().splitlines()]
    site.add_lichess_json("lichess-1500", replies)
    games = sync(lichess, name="lichess-1500").items
    assert len(games) == len(replies)
    assert sum(bool(game.clocks) for game in games) == sum("clocks" in reply for reply in replies)
    assert sum(bool(game.evals) for game in games) == sum("analysis" in reply for reply in replies)

    # The two sources were given different stand-in ids, so the games are paired by when they began.
    filed = {game.started: game for game in read_games(DATA / "players/lichess-1500.pgn.gz")}
    pairs = [(game, filed[game.started]) for game in games if game.started in filed]
    assert len(pairs) > 100
    for synced, from_file in pairs:
        assert fingerprint(replace(synced, site_id=from_file.site_id)) == fingerprint(from_file)
        assert (synced.speed, synced.white_elo) == (from_file.speed, from_file.white_elo)
        assert from_file.ending in (synced.ending, Ending.UNKNOWN)


def test_a_real_chesscom_month_gives_the_same_games_as_its_pgn(site, chesscom):
    replies = json.loads((DATA / "api/chesscom-month.json").read_text())["games"]
    site.add_chesscom_json("daily-player", replies)
    items = sync(chesscom, name="daily-player").items
    assert len(items) == len(replies)
    games = [item for item in items if isinstance(item, GameRecord)]
    exported = [read_one(reply["pgn"]) for reply in replies if reply["rules"] == "chess"]
    assert {(fingerprint(game), game.ending) for game in games} == {
        (fingerprint(game), game.ending) for game in exported
    }
    assert {game.speed for game in games} == {Speed(reply["time_class"]) for reply in replies}

import json
import subprocess
import sys

import click
import pytest

from elocoach.cli import sources
from elocoach.cli.player import study
from tests.games.archives import made_up
from tests.games.sites.fake_site import Reply

WON = {"result": "1-0"}


def window(period="500", **account):
    return study([], None, None, None, period, 1, **account).window


def test_a_report_needs_only_a_username(fake, where, tmp_path, monkeypatch):
    monkeypatch.setenv("ELOCOACH_DATA", str(tmp_path / "data"))
    fake.add_games("player", made_up(2, **WON) + made_up(1))
    command = [sys.executable, "-m", "elocoach", "report", f"--{where}", "player", "--json", "--workers", "1"]
    report = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    assert [report[key] for key in ("games", "wins", "reviewed_losses")] == [3, 2, 1]
    assert not (tmp_path / "data").exists()


def test_fetching_stops_once_the_window_is_full(fake):
    fake.add_games("player", made_up(160, **WON))
    assert len(window("100", lichess="player")) == 100
    assert [request.path for request in fake.requests].count("/api/games/user/Player") == 1


def test_a_cut_stream_and_a_429_are_waited_out(fake, where, monkeypatch):
    waits = []
    monkeypatch.setattr(sources.time, "sleep", waits.append)
    fake.add_games("player", made_up(6, **WON))
    fake.rate_limit()
    fake.cut_stream(3)
    assert len(window(**{where: "player"})) == 6
    assert waits[0] == 60


@pytest.mark.parametrize(("name", "cause"), [("nobody", "no player called"), ("player", "no finished games")])
def test_an_unknown_or_empty_account_is_bad_input(fake, where, name, cause):
    with pytest.raises(click.UsageError, match=cause):
        window(**{where: name})


def test_a_site_that_refuses_is_not_the_users_fault(fake):
    fake.answer_next(Reply(403))
    with pytest.raises(click.ClickException, match="refused this server") as caught:
        window(chesscom="player")
    assert caught.value.exit_code == 1

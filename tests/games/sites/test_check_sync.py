import json

import pytest
from click.testing import CliRunner

from elocoach.cli import elocoach
from tests.games.archives import made_up
from tests.games.sites.fake_site import FakeSite, Reply
from tests.servers import free_port


@pytest.fixture
def server(monkeypatch):
    with FakeSite() as fake:
        fake.add_account("Player")
        fake.add_games("player", made_up(3))
        for variable in ("LICHESS_URL", "CHESSCOM_URL"):
            monkeypatch.setenv(variable, fake.url)
        monkeypatch.setenv("ELOCOACH_CONTACT", "admin@example.org")
        yield fake


def check(*options, name="player"):
    return CliRunner().invoke(elocoach, ["check-sync", "--lichess", name, "--chesscom", name, *options])


def test_sites_that_work_pass_every_step(server):
    result = check("--json")
    findings = json.loads(result.stdout)["findings"]
    assert result.exit_code == 0, findings
    assert {(one["site"], one["detail"]) for one in findings if one["step"] == "games"} == {
        ("lichess", "3 games arrived."),
        ("chesscom", "3 games arrived."),
    }


@pytest.mark.parametrize(
    ("reply", "path", "said"),
    [
        (Reply(403, b"No"), "", "Set ELOCOACH_CONTACT"),
        (Reply(401, b"No"), "", "LICHESS_TOKEN is wrong"),
        (Reply(429, b"No"), "", "Wait"),
        (Reply(200, b"<html>Sign in to the school's network"), "", "Something else may be answering"),
        (Reply(200, b'{"id": "abcd1234", "createdAt": 1700000000000}\n'), "games/user", "may have changed"),
    ],
)
def test_each_fault_is_named_with_what_to_do(server, reply, path, said):
    server.answer_next(reply, path=path)
    result = check("--only", "lichess")
    assert (result.exit_code, said in result.stdout) == (1, True), result.stdout


def test_a_site_out_of_reach_does_not_hide_the_other(server, monkeypatch):
    monkeypatch.setenv("LICHESS_URL", f"http://127.0.0.1:{free_port()}")
    said = check().stdout
    assert "Check LICHESS_URL, DNS and the firewall" in said
    assert "ok   Chess.com, games" in said
    assert "Name an account that exists" in check(name="nobody").stdout


def test_with_no_contact_set_it_gives_the_one_that_a_sync_of_that_account_would(server, monkeypatch):
    for variable in ("ELOCOACH_CONTACT", "ELOCOACH_URL"):
        monkeypatch.delenv(variable, raising=False)
    check("--only", "chesscom")
    assert {one.headers["User-Agent"] for one in server.requests} == {"EloCoach (contact: username player)"}

import datetime as dt
import gzip

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from games.linking import link_account
from games.pgn.limits import READ_AT_ONCE
from openings.game_opening import game_openings
from openings.models import OpponentGames
from openings.opponents.fetching import forget_opponent
from openings.preparing import prepare
from openings.repertoire import study
from tests.clients import client_of
from tests.games.sites.fake_site import FakeSite, MadeUpGame
from tests.openings.made_up import FRENCH, SICILIAN, as_black, pgn, record, records, uci

PAGE, API = "/players/ada/openings/opponent/", "/api/v1/players/ada/openings/opponent/"


@pytest.fixture
def fake(monkeypatch):
    with FakeSite() as site:
        monkeypatch.setenv("LICHESS_URL", site.url)
        monkeypatch.setenv("CHESSCOM_URL", site.url)
        site.add_account("Rival")
        site.add_games("Rival", [MadeUpGame(white="Rival") for _ in range(3)])
        yield site


@pytest.mark.parametrize("where", ["lichess", "chesscom"])
def test_an_opponents_games_are_fetched_once_and_forgotten_after_a_day(
    signed_in, player, fake, run_jobs, where
):
    address = signed_in.post(PAGE, {"name": "rival", "site": where}).url
    assert "Fetching the games of rival" in signed_in.get(address).text
    run_jobs("imports")
    asked, page = len(fake.requests), signed_in.get(address).context["page"]
    assert (page.name, page.games, player.games.count()) == ("Rival", 3, 0)
    assert signed_in.post(API, {"name": "RIVAL", "site": where}, "application/json").json()["games"] == 3
    assert len(fake.requests) == asked
    OpponentGames.objects.update(created=timezone.now() - dt.timedelta(days=2))
    forget_opponent(OpponentGames.objects.get().pk)
    assert "are gone now" in signed_in.get(address).text


def test_an_unknown_or_impossible_name_is_said_to_be_so(signed_in, fake, run_jobs):
    assert "has only letters" in signed_in.post(PAGE, {"name": "a b", "site": "lichess"}).text
    asking = {"name": "nobody", "site": "lichess"}
    assert signed_in.post(API, asking, "application/json").status_code == 202
    run_jobs("imports")
    refusal = signed_in.post(API, asking, "application/json")
    assert (refusal.status_code, "nobody" in refusal.text) == (400, True)


def test_a_surname_finds_its_player_or_offers_the_files_names(signed_in, make_user, run_jobs):
    games = records((FRENCH, "ww"), black="Müller, Hans") + records(
        (SICILIAN, "w"), black="Mueller-Ray, Jo", white="Muller, Eva"
    )
    assert signed_in.post(PAGE, {"name": "ray", "pgn": pgn(games)}).context["page"].name == "Mueller-Ray, Jo"
    choices = signed_in.post(PAGE, {"name": "muller", "pgn": pgn(games)}).context["choices"]
    assert [choice[:2] for choice in choices] == [("Müller, Hans", 2), ("Muller, Eva", 1)]
    run_jobs("imports")
    assert signed_in.get(PAGE + choices[0][2]).context["page"].games == 2
    assert "are gone now" in client_of(make_user("eve")).get(PAGE.replace("ada", "eve") + choices[0][2]).text


def test_preparation_ends_with_their_three_likeliest_answers_to_the_players_moves():
    own = study([game_openings(record("e4 c5 Nf3"), [True])[0] for _ in range(2)])[1]
    theirs = records(
        ("e4 c5 Nf3 d6", "w" * 5),
        (FRENCH, "www"),
        ("e4 c5 Nf3 Nc6", "ww"),
        ("e4 a6", "w"),
        ("d4 d5", "w" * 9),
    )
    homework = prepare(own, as_black(theirs))[0].to_look_at
    assert [one.line for one in homework] == [uci("e4 c5 Nf3 d6"), uci(FRENCH), uci("e4 c5 Nf3 Nc6")]
    assert [(one.why, one.theirs.games) for one in homework[:2]] == [("unprepared", 5), ("unprepared", 3)]


def test_an_opponent_who_plays_only_variants_is_given_up_on_in_words(monkeypatch, signed_in, fake, run_jobs):
    monkeypatch.setattr("openings.opponents.fetching.MOST_READ", 50)
    fake.add_account("Atom")
    fake.add_lichess_json(
        "Atom", [MadeUpGame(white="Atom").lichess_json() | {"variant": "atomic"} for _ in range(120)]
    )
    address = signed_in.post(PAGE, {"name": "atom", "site": "lichess"}).url
    run_jobs("imports")
    assert "None of the newest 50 games of Atom" in signed_in.get(address).text


def test_a_packed_file_counts_at_its_unpacked_size(signed_in):
    games = pgn(records((FRENCH, "ww"), black="Rival")).encode()
    for padding, refused in ((0, False), (11 * 2**20, True)):
        file = SimpleUploadedFile("games.pgn.gz", gzip.compress(games + b" " * padding))
        page = signed_in.post(PAGE, {"name": "rival", "file": file})
        assert ("unpacks to more than" in page.text, "page" not in page.context) == (refused, refused)


def test_the_counts_are_of_the_line_shown_and_the_likely_start_has_only_the_players_own_moves():
    own = study([game_openings(record("e4 c5 c3"), [True])[0] for _ in range(2)])[1]
    theirs = records(("e4 c5 Nf3 d6", "w" * 9), ("e4 c5 c3", "l"), ("e4 e6 d4 d5", "ww"))
    plan = prepare(own, as_black(theirs))[0]
    assert [(one.line, one.theirs.games) for one in plan.to_look_at] == [
        (uci("e4 c5 c3"), 1),
        (uci("e4 e6"), 2),
    ]
    assert prepare({True: {}, False: {}}, as_black(theirs))[0].likely_line == ()


@pytest.mark.parametrize(
    ("chosen", "address", "site"),
    [
        ("lichess", "https://www.chess.com/member/Rival", "chesscom"),
        ("chesscom", "https://lichess.org/@/Rival/all", "lichess"),
        ("", "lichess.org/@/Rival", "lichess"),
    ],
)
@pytest.mark.parametrize("way", [(PAGE,), (API, "application/json")])
def test_an_address_names_the_site_and_the_opponent(signed_in, chosen, address, site, way):
    signed_in.post(way[0], {"name": address} | ({"site": chosen} if chosen else {}), *way[1:])
    assert OpponentGames.objects.values_list("site", "name").get() == (site, "Rival")


def test_a_large_file_is_read_once_by_a_job(monkeypatch, signed_in, run_jobs):
    monkeypatch.setattr("openings.opponents.fetching.MOST_GAMES", 2)
    games = pgn(records((FRENCH, "www"), black="Rival"))
    asking = {"name": "rival", "pgn": games.replace("\n", " " * READ_AT_ONCE + "\n", 1)}
    address = signed_in.post(PAGE, asking).url
    assert "Reading the file" in signed_in.get(address).text
    assert signed_in.post(API, asking, "application/json").status_code == 202
    run_jobs("imports")
    page = signed_in.get(address).context["page"]
    assert (page.name, page.games, page.cut_short) == ("Rival", 2, True)
    assert signed_in.post(API, asking, "application/json").json()["games"] == 2
    assert bytes(OpponentGames.objects.get().data) == b""


def test_a_large_file_with_no_game_says_so(signed_in, run_jobs):
    address = signed_in.post(PAGE, {"pgn": "1. e4 " + " " * READ_AT_ONCE + "e4 1-0"}).url
    run_jobs("imports")
    assert "No game in that PGN" in signed_in.get(address).text


@pytest.mark.parametrize(
    ("typed", "contact"),
    [("ada@example.org", "ada@example.org"), ("ada99", "username ada99"), ("", "username ada on Lichess")],
)
def test_a_player_with_no_chesscom_account_is_asked_for_the_contact(
    monkeypatch, signed_in, player, fake, run_jobs, typed, contact
):
    for variable in ("ELOCOACH_CONTACT", "ELOCOACH_URL"):
        monkeypatch.delenv(variable, raising=False)
    link_account(player.pk, "lichess", "ada")
    assert "wants to know who is asking" in signed_in.get(PAGE).text
    signed_in.post(PAGE, {"name": "rival", "site": "chesscom", "contact": typed})
    run_jobs("imports")
    assert fake.requests[-1].headers["User-Agent"] == f"EloCoach (contact: {contact})"
    link_account(player.pk, "chesscom", "ada")
    assert "wants to know who is asking" not in signed_in.get(PAGE).text

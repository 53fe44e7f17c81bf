import datetime as dt

import chess
import pytest

from games.score_sheet import follow, unread_moves
from tests.games.archives import made_up, pgn_of, score_sheet

FOOLS_MATE = {
    "moves": "f2f3 e7e5 g2g4 d8h4",
    "colour": "white",
    "result": "0-1",
    "white": "Ada",
    "black": "Bo",
}


@pytest.fixture
def skip(upload):
    """Upload a game among enough others to tell whose file it is, and return it as it was skipped."""
    return lambda text: upload(pgn_of(made_up(5)) + text).skipped_games.get()


def test_an_entered_game_is_stored_once_and_sent_for_review(signed_in, player):
    for _ in range(2):
        reply = signed_in.post("/add/board/", FOOLS_MATE | {"date": "2024-05-01", "white_elo": 1300})
    game = player.games.get()
    assert reply.url == game.get_absolute_url()
    assert (game.outcome, game.ending, game.date, game.rating) == ("loss", "mate", dt.date(2024, 5, 1), 1300)
    assert player.jobs.filter(kind="plan_reviews").exists()


def test_no_resignation_is_assumed(signed_in, player):
    signed_in.post("/add/board/", FOOLS_MATE | {"moves": "e2e4 e7e5"})
    signed_in.post("/add/board/", FOOLS_MATE | {"moves": "d2d4 d7d5", "ending": "resigned"})
    assert [game.ending for game in player.games.order_by("pk")] == ["unknown", "resigned"]


@pytest.mark.parametrize(
    ("change", "cause", "plies_kept"),
    [
        ({"result": "1-0"}, "ends the game 0-1", 4),
        ({"black": "ada"}, "same name", 4),
        ({"date": "soon"}, "valid date", 4),
        ({"unread": "Nf3"}, "score sheet are left", 4),
        ({"moves": ""}, "moves on the board first", 0),
        ({"moves": "e2e5"}, "e2e5 is not a legal move", 0),
    ],
)
def test_a_bad_entry_names_its_cause_and_keeps_the_moves(signed_in, player, change, cause, plies_kept):
    reply = signed_in.post("/add/board/", FOOLS_MATE | change)
    assert cause in reply.text
    assert len(reply.context["sheet"]["steps"]) == plies_kept
    assert not player.imports.exists()


def test_a_repair_replaces_the_skipped_game_and_keeps_earlier_clocks(skip, signed_in, player):
    moves = "1. e4 {[%clk 1:30:00]} e5 {[%clk 1:29:00]} 2. Nf4 Nc6"
    skipped = skip(score_sheet(moves, white="player", Date="2024.05.01"))
    path = f"/skipped/{skipped.pk}/repair/"
    shown = {field.name: field.value() or "" for field in signed_in.get(path).context["form"]}
    assert (shown["moves"], shown["unread"], shown["colour"]) == ("e2e4 e7e5", "Nf4 Nc6", "white")
    signed_in.post(path, shown | {"moves": "e2e4 e7e5 g1f3 b8c6", "unread": ""})
    game = player.games.get(site="other")
    assert (game.record.clocks, game.date) == ((5400, 5340, None, None), dt.date(2024, 5, 1))
    assert (player.imports.get().added, player.imports.get().skipped) == (6, 0)
    assert signed_in.get(path).status_code == 404


def test_the_rest_of_a_french_sheet_is_read_in_french(upload, player):
    player.aliases.create(name="Ada Lovelace", key="ada lovelace")
    skipped = upload(score_sheet("1. e4 e5 2. Cf3 Cc6 3. Fb6 Re7 4. Tg1")).skipped_games.get()
    assert unread_moves(skipped.details) == ["Bb6", "Ke7", "Rg1"]


def test_a_sheet_is_followed_up_to_its_next_fault():
    followed = follow(chess.Board(), ["e4", "e5!", "Nf3", "Nf3", "Bc4"])
    assert [step.san for step in followed.steps] == ["e4", "e5", "Nf3"]
    assert followed.fault == "Move 2... Nf3 is illegal."


@pytest.mark.parametrize("body", ["{", '{"fen": "x", "written": []}', '{"fen": 1}'])
def test_a_malformed_sheet_is_refused(signed_in, body):
    assert signed_in.post("/board/follow/", body, content_type="application/json").status_code == 400


def test_a_new_name_brings_in_the_games_that_were_skipped_under_it(skip, signed_in, player):
    skip(score_sheet("1. d4 d5", white="Lovelace, Ada"))
    assert "Added 1 game" in signed_in.post("/names/", {"name": "ada lovelace"}, follow=True).text
    assert (player.games.get(site="other").outcome, player.imports.get().skipped) == ("loss", 0)
    signed_in.post(f"/names/{player.aliases.get().pk}/delete/")
    assert (player.aliases.count(), player.games.count()) == (0, 6)


def test_a_name_needs_a_letter(signed_in, player):
    assert "needs a letter" in signed_in.post("/names/", {"name": "?"}).text
    assert not player.aliases.exists()

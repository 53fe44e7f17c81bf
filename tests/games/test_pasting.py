"""Text that is pasted on the analysis board, which the server reads."""

import pytest


@pytest.fixture
def paste(client):
    return lambda text: client.post("/board/read/", {"text": text}, "application/json")


def moves_of(reply):
    return [(node["parent"], node["uci"]) for node in reply.json()["tree"]["nodes"][1:]]


@pytest.mark.parametrize("text", ["1. c4 Sf6 (1... -- 2. Dc2)", "1. c4 ♞f6 (1... Z0 2. ♕c2)"])
def test_a_visitor_pastes_any_notation(paste, db, text):
    reply = paste(text)
    assert (moves_of(reply), reply.json()["left_out"]) == (
        [(0, "c2c4"), (1, "g8f6"), (1, "0000"), (3, "d1c2")],
        "",
    )


def test_words_arrows_and_signs_reach_the_board(paste, db):
    _start, _e4, d4 = paste("1. e4 ({Or} 1. d4! {Solid. [%csl Gd4]})").json()["tree"]["nodes"]
    assert (d4["before"], d4["words"], d4["commands"], d4["nags"]) == (["Or"], "Solid.", "[%csl Gd4]", [1])


def test_a_position_loses_the_rights_that_it_cannot_have(paste, db):
    tree = paste("https://lichess.org/analysis/2k4r/8/8/8/8/8/8/2K4R_w_Kk_-_0_1").json()["tree"]
    assert tree["fen"] == "2k4r/8/8/8/8/8/8/2K4R w - - 0 1"


def test_what_is_left_out_is_said(paste, db):
    reply = paste("1. e4 e5 2. Ke3 *\n1. d4 *")
    assert len(moves_of(reply)) == 2
    assert reply.json()["left_out"] == "Move 2. Ke3 is illegal. That held 2 games. This is the first."


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("hello", "No games were found"),
        ("1. e5", "1. e5 is illegal"),
        ("k7/8/8/8/8/8/K7 w", "not a position"),
        ("kK6/8/8/8/8/8/8/8 w - - 0 1", "cannot arise"),
        ("1. e4 " + "(d4)" * 10_000, "10,000 moves"),
        (" " * 200_001, "200,000 characters"),
    ],
    ids=lambda value: value[:12],
)
def test_what_cannot_be_opened_is_refused_by_name(paste, db, text, words):
    reply = paste(text)
    assert (reply.status_code, words in reply.json()["detail"]) == (400, True)

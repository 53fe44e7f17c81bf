"""Files as they are really saved."""

import codecs
import io

import pytest

from games.pgn import PgnFile, limits, read_games
from games.pgn.text_stream import encoding_named
from games.record import GameRecord, Skipped, Unreadable
from tests.games.pgn.samples import OPERA_MOVES, SHORT_MOVES, THREE_GAMES, pgn, read, read_one

SAVED_AS = {
    "UTF-8 with a mark": THREE_GAMES.encode("utf-8-sig"),
    "UTF-16": THREE_GAMES.encode("utf-16"),
    "UTF-16, big-endian": codecs.BOM_UTF16_BE + THREE_GAMES.encode("utf-16-be"),
    "UTF-16 without a mark": THREE_GAMES.encode("utf-16-le"),
    "UTF-32": THREE_GAMES.encode("utf-32"),
    "Windows-1252": THREE_GAMES.encode("cp1252"),
    "two encodings joined": THREE_GAMES.encode().replace("é".encode(), b"\xe9", 1),
    "decomposed accents": THREE_GAMES.replace("é", "e\u0301"),
    "marks between games": THREE_GAMES.replace("[Event", "\ufeff[Event"),
    "CRLF": THREE_GAMES.replace("\n", "\r\n"),
    "CR": THREE_GAMES.replace("\n", "\r"),
    "a DOS end-of-file mark": THREE_GAMES + "\x1a",
    "no blank lines": THREE_GAMES.replace("\n\n", "\n"),
    "a blank line after every line": THREE_GAMES.replace("\n", "\n\n"),
    "one line": THREE_GAMES.replace("\n", " "),
    "joined with no line end": THREE_GAMES.replace("\n\n[", "["),
    "indented": THREE_GAMES.replace("\n", "\n    "),
    "no-break spaces": THREE_GAMES.replace(". ", ".\xa0"),
    "typographic quotes": THREE_GAMES.replace(' "', " “").replace('"]', "”]"),
    "no quotes": THREE_GAMES.replace('"', ""),
    "lower-case tag names": THREE_GAMES.replace("[White", "[white").replace("[Result", "[result"),
    "text above": "My best games with 1. e4 {so far\n[draft]\n\n" + THREE_GAMES,
    "a title that begins like a picture": "BM Club games\n\n" + THREE_GAMES,
    "text between": THREE_GAMES.replace("\n\n[Event", "\n\n--- Next game ---\n[Event"),
    "text below": THREE_GAMES + "Sent from my phone",
    "escape lines": THREE_GAMES.replace("[Site", "% exported 1-0\n[Site"),
}


@pytest.mark.parametrize("saved", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_gives_the_same_games_however_it_was_saved(saved):
    clean = read(THREE_GAMES)
    assert [len(game.moves) for game in clean] == [33, 10, 4]
    assert read(saved) == clean


def test_games_without_tags_are_split_at_results_and_at_first_moves():
    games = read(f"{SHORT_MOVES} 1-0 1. d4 d5 0-1\n1. c4 c5\n\n1. g3 g6 2. Bg2 ½-½")
    assert [(len(game.moves), game.result) for game in games] == [
        (4, "1-0"),
        (2, "0-1"),
        (2, "*"),
        (3, "1/2-1/2"),
    ]


def test_a_typed_heading_names_the_players():
    game = read_one(f"White: Morphy\nBlack: Anderssen\nDate: 20.12.1858\n\n{SHORT_MOVES} 1-0")
    assert (game.white, game.black, str(game.date)) == ("Morphy", "Anderssen", "1858-12-20")


def test_tags_with_no_moves_are_a_game_of_their_own():
    games = read(pgn("", "", Result="1-0") + pgn())
    assert [len(game.moves) for game in games] == [0, 4]


def test_a_comment_may_quote_tags_and_results():
    assert len(read_one(pgn('1. e4 {compare\n\n[Event "Paris"]\n1. d4 1-0} e5 2. Nf3')).moves) == 3


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ("1. e4 e5 {oops 2. Nf3", "comment is never closed"),
        ("1. e4 e5 (1... c5 2. Nf3", "variation is never closed"),
        ("1. e4 e5 " + "(" * 50_000, "nested more than"),
        ("1. e4 e5 " + "{" * 50_000, "comment is never closed"),
        ("1. e4 {" + "x" * limits.MAX_GAME_CHARS * 3 + "}", "longer than 1 MB"),
        ("Nf3 Nf6 Ng1 Ng8 " * 501, "longer than 1,000 moves"),
    ],
    ids=["comment", "variation", "deep", "braces", "huge", "endless"],
)
def test_one_bad_game_never_stops_the_rest(moves, cause):
    first, bad, last = read(pgn() + pgn(moves) + pgn("1. d4 {fine} d5"))
    assert cause in bad.reason
    assert (first.index, bad.index, last.index, last.moves) == (0, 1, 2, ("d2d4", "d7d5"))


def test_a_file_cut_in_its_last_game_says_so():
    _, cut = read(pgn() + pgn(OPERA_MOVES).split("9. Bg5")[0])
    assert (cut.reason, len(cut.legal_part.moves)) == ("The file ends in the middle of this game.", 16)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b"\r\n", "empty"),
        (b"name,rating\nplayer,1500\n", "No games"),
        (b'[remote "origin"]\nurl = here\n', "No games"),
        (b"1. Buy milk\n2. Study endgames\n", "No games"),
        pytest.param(b'[a "' * 20_000, "bracketed text", id="brackets"),
        (b"%PDF-1.7\n", "PDF"),
        pytest.param(
            b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1".ljust(512, b"\0") + b"\xec\xa5\xc1\x00", "Word", id="Word"
        ),
        (b"{\\rtf1\\ansi " + pgn().encode(), "RTF"),
        (b"7z\xbc\xaf\x27\x1c", "7z"),
        (b"Rar!\x1a\x07\x01\x00", "RAR"),
        (b"\x00\x00\x2c\x00\x2e\x01" + bytes(40), "ChessBase"),
        (b"\x08\x00\x0c\x00\xad\x00\x03\x00", "ChessBase"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"<!DOCTYPE html><title>Not found</title>", "web page"),
        (b'{"games": []}', "JSON"),
        (b"8/8/8/4k3/8/8/4P3/4K3 w - - 0 1", "FEN"),
        (bytes(range(256)) * 4, "binary"),
    ],
)
def test_a_file_with_no_games_is_refused_in_one_line_that_names_it(content, cause):
    with pytest.raises(Unreadable, match=cause) as refusal:
        read(content)
    assert "\n" not in str(refusal.value)


def test_a_path_that_cannot_be_opened_is_refused(tmp_path):
    with pytest.raises(Unreadable, match="no such file"):
        list(read_games(tmp_path / "missing.pgn"))


def test_games_astride_the_readers_window_are_whole(monkeypatch):
    monkeypatch.setattr(limits, "MAX_GAME_CHARS", 1000)
    games = read(THREE_GAMES.replace("\n", "\r\n") * 300)
    assert [(game.white, game.moves) for game in games] == [
        (g.white, g.moves) for g in read(THREE_GAMES)
    ] * 300


def test_only_a_window_of_the_file_is_held_when_the_first_game_comes():
    stream = io.BytesIO(THREE_GAMES.encode() * 20_000)
    assert isinstance(next(read_games(stream)), GameRecord)
    assert stream.tell() < 3 * limits.MAX_GAME_CHARS


def test_progress_rises_steadily_to_one():
    shares = []
    games = list(read_games(io.BytesIO(THREE_GAMES.encode() * 10), on_progress=shares.append))
    assert not any(isinstance(game, Skipped) for game in games)
    assert shares == sorted(shares)
    assert (shares[0] < 0.1, 0.4 < shares[14] < 0.6, shares[-1]) == (True, True, 1.0)


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1251", "Ветров, Илья"), ("cp1250", "Šťastný, Łukasz"), ("cp932", "山田")]
)
def test_a_named_encoding_is_used_and_an_assumed_one_is_owned_up_to(encoding, name):
    saved = pgn(White=name).encode(encoding)
    named, unnamed = PgnFile(io.BytesIO(saved), encoding), PgnFile(io.BytesIO(saved))
    assert ([game.white for game in named], named.assumed_western) == ([name], False)
    assert ([game.white == name for game in unnamed], unnamed.assumed_western) == ([False], True)


def test_unicode_is_not_taken_for_an_assumption_and_its_mark_overrules_a_named_encoding():
    for saved, encoding in ((THREE_GAMES.encode(), ""), (THREE_GAMES.encode("utf-16"), "cp1251")):
        file = PgnFile(io.BytesIO(saved), encoding)
        assert (list(file), file.assumed_western) == (read(THREE_GAMES), False)


@pytest.mark.parametrize("name", ["klingon", "zlib", "rot13", "idna", "a\0b", "undefined"])
def test_a_name_that_is_no_text_encoding_is_refused(name):
    with pytest.raises(ValueError, match="not a text encoding"):
        encoding_named(name)

import io
import random

import chess
import pytest

from games.pgn.tree_file import open_file
from openings.kept.book import Book
from openings.kept.departures import departure_of
from openings.kept.gaps import gaps_in
from openings.kept.pgn import book_pgn, read_lines
from openings.position_keys import START, position_after
from openings.searching import matching
from tests.openings.made_up import uci

EMPTY = Book(white=False)


def book(*lines, white=False):
    return Book(white).with_lines(map(uci, lines))


def read(text, encoding="utf-8", known=EMPTY):
    return read_lines(open_file(io.BytesIO(text.encode(encoding))), known)


def test_a_line_that_begins_another_is_not_kept_twice_but_an_unanswered_move_hides_no_line():
    assert book("e4 e6", "e4 e6 d4 d5").lines == (uci("e4 e6 d4 d5"),)
    assert book("e4 e6 d4").lines == (uci("e4 e6"), uci("e4 e6 d4"))


def test_removing_a_move_removes_it_by_every_order():
    both = book("e4 e6 d4 d5 e5 c5", "d4 e6 e4 d5 Nc3 Bb4")
    assert both.without(uci("e4 e6 d4 d5")) == book("e4 e6 d4", "d4 e6 e4")


def test_a_preferred_line_replaces_only_the_players_moves_from_its_start():
    old = book("e4 e5 Nf3 f6 Nxe5 Qe7", "e4 e5 Bc4 Nf6", "e4 c5")
    assert old.preferring(uci("e4 e5 Nf3 Nc6"), 3) == book("e4 e5 Nf3 Nc6", "e4 e5 Bc4 Nf6", "e4 c5")


@pytest.mark.parametrize(
    ("game", "by", "plies"),
    [
        ("e4 e6 d4 c5 d5", "player", 4),
        ("e4 e6 Qe2 c5", "opponent", 3),
        ("e4 e6 d4 d5 e5 c5 c3", "nobody", 7),
        ("d4 e6 e4 d5 exd5", "opponent", 5),
    ],
)
def test_a_departure_names_who_left_and_a_transposition_is_none(game, by, plies):
    found = departure_of(book("e4 e6 d4 d5 e5 c5"), uci(game))
    assert (found.by, found.line) == (by, uci(game)[:plies])


def test_gaps_are_weighted_by_the_way_to_them():
    shares = {START: {"e2e4": 0.6, "d2d4": 0.4}, position_after(uci("e4 e6")): {"d2d4": 0.5, "g1f3": 0.5}}
    gaps = gaps_in(book("e4 e6 d4 d5"), lambda position: shares.get(position, {}))
    assert [(gap.line, gap.share) for gap in gaps] == [(uci("d4"), 0.4), (uci("e4 e6 Nf3"), 0.3)]


def test_any_repertoire_survives_its_own_pgn():
    chance = random.Random(0)
    for _ in range(10):
        lines = []
        for _ in range(12):
            board = chess.Board()
            for _ in range(chance.randint(1, 12)):
                board.push(chance.choice(sorted(board.legal_moves, key=str)[:3]))
            lines.append(tuple(move.uci() for move in board.move_stack))
        kept = Book(chance.random() < 0.5).with_lines(lines)
        assert Book(kept.white).with_lines(read(book_pgn(kept)).lines) == kept


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_nested_variations_comments_and_blank_lines_are_read(encoding):
    found = read(
        '[Event "Étude"]\r\n\r\n1. e4 {Très (bien)} e6 (1... c5 2. Nf3 (2. c3 d5)\r\n\r\n2... d6) 2. d4 $1 *',
        encoding,
    )
    assert (found.lines, found.faults) == ({uci("e4 e6 d4"), uci("e4 c5 Nf3 d6"), uci("e4 c5 c3 d5")}, [])


def test_a_faulty_variation_and_a_set_up_chapter_are_named_and_the_rest_is_kept():
    set_up = '[Event "b"]\n[SetUp "1"]\n[FEN "4k3/4p3/8/8/8/8/4P3/4K3 w - - 0 1"]\n\n1. e4 *'
    found = read(f'[Event "a"]\n\n1. e4 e6 (1... c5 2. Ke3) 2. d4 *\n\n{set_up}')
    assert found.lines == {uci("e4 e6 d4"), uci("e4 c5")}
    assert ["2. Ke3 is illegal" in found.faults[0], "set-up" in found.faults[1]] == [True, True]


def test_other_languages_and_figurines_are_read_in_variations_too():
    expected = {uci("c4 e5 Nc3"), uci("c4 Nf6 Qc2")}
    assert read("1. c4 e5 (1... Sf6 2. Dc2) 2. Sc3 *").lines == expected
    assert read("1. c4 e5 (1... ♞f6 2. ♕c2) 2. ♘c3 *").lines == expected


def test_an_illegal_move_in_the_main_line_leaves_its_variations():
    found = read("1. e4 e6 (1... c5 2. Nf3) 2. Ke3 (2. d4 d5) 2... d6 *")
    assert found.lines == {uci("e4 c5 Nf3"), uci("e4 e6 d4 d5")}
    assert found.faults == ["Game 1: Move 2. Ke3 is illegal."]


def test_ones_own_marked_mistakes_and_passes_are_not_trained_but_the_opponents_mistakes_are():
    found = read("1. e4 e6 (1... f5? 2. exf5) (1... g5 $4) (1... -- 2. d4) 2. d4 (2. Ba6?? Nxa6) *")
    assert (found.lines, found.mistakes, found.passes) == ({uci("e4 e6 d4"), uci("e4 e6 Ba6 Nxa6")}, 2, 1)


def test_a_set_up_chapter_is_joined_to_a_line_of_the_file_or_of_the_repertoire():
    french = '[FEN "rnbqkbnr/pppp1ppp/4p3/8/3PP3/8/PPP2PPP/RNBQKBNR b KQkq d3 0 2"]\n\n2... d5 *\n\n'
    assert uci("e4 e6 d4 d5") in read(f'{french}[Event "The way there"]\n\n1. e4 e6 2. d4 c5 *').lines
    assert read(french, known=book("d4 e6 e4 b6")).lines == {uci("d4 e6 e4 d5")}


def test_names_match_without_apostrophes_accents_or_defence():
    names = ["King's Indian Defense", "Grünfeld Defense", "O'Kelly, Albéric", "King's Gambit"]
    assert matching("kings indian defence", names) == names[:1]
    assert matching("GRUNFELD", names) == matching("Grünfeld Defence", names) == names[1:2]
    assert matching("alberic o\N{RIGHT SINGLE QUOTATION MARK}kelly", names) == names[2:3]
    assert matching("dutch defence", names) == matching("?", names) == []

import re

import pytest

from games.record import GameRecord
from tests.games.pgn.samples import OPERA_MOVES, pgn, read, read_one


def lettered(letters):
    return OPERA_MOVES.translate(str.maketrans("KQRBN", letters))


WRITTEN_AS = {
    "German": lettered("KDTLS"),
    "French": lettered("RDTFC"),
    "Spanish": lettered("RDTAC"),
    "Dutch": lettered("KDTLP"),
    "figurines": lettered("♔♕♖♗♘"),
    "black figurines": lettered("♚♛♜♝♞"),
    "lower case": OPERA_MOVES.lower(),
    "upper case": OPERA_MOVES.upper(),
    "zeros": OPERA_MOVES.replace("O-O-O", "0-0-0"),
    "zeros and long dashes": OPERA_MOVES.replace("12. O-O-O", "12.0–0–0"),
    "no capture or check signs": re.sub("[x+#]", "", OPERA_MOVES),
    "colons": OPERA_MOVES.replace("x", ":"),
    "short pawn captures": OPERA_MOVES.replace("dxe5", "de").replace("cxb5", "cxb"),
    "long algebraic": OPERA_MOVES.replace("e4", "e2-e4")
    .replace("2. Nf3", "2. Ng1-f3")
    .replace("O-O-O", "e1c1"),
    "no numbers": re.sub(r"\d+\. ", "", OPERA_MOVES),
    "numbers without dots": OPERA_MOVES.replace(".", ""),
    "numbers with brackets": OPERA_MOVES.replace(".", ")"),
    "no spaces after numbers": OPERA_MOVES.replace(". ", "."),
    "commas": re.sub(r" (\d)", r", \1", OPERA_MOVES),
    "glyphs": OPERA_MOVES.replace("Bg4", "Bg4?! +=").replace("Qb3", "Qb3!+- ± $16").replace("b5 ", "b5= N "),
    "words for check": OPERA_MOVES.replace("+", " ch").replace("#", " mate"),
    "variations": OPERA_MOVES.replace("d6", "d6 (2... Nc6 (2... f5 3. a8=Q) 3. Bb5 {a) or b)} 1-0)"),
    "comments": OPERA_MOVES.replace("d6", "d6 {Philidor {not Petroff} here} ; 3. Bb5 (\n"),
}


@pytest.mark.parametrize("moves", WRITTEN_AS.values(), ids=WRITTEN_AS)
def test_a_game_is_the_same_in_any_notation(moves):
    assert read_one(pgn(moves)) == read_one(pgn(OPERA_MOVES))


@pytest.mark.parametrize("capture", ["exf6", "exf6ep", "exf6 e.p.", "exf6e.p.", "ef6 ep"])
def test_en_passant_may_be_spelt_out(capture):
    assert read_one(pgn(f"1. e4 d5 2. e5 f5 3. {capture} Nxf6")).moves[-2:] == ("e5f6", "g8f6")


@pytest.mark.parametrize("promotion", ["a8=N", "a8N", "a8(N)", "a8/N", "a7a8n", "a8=S", "a8C", "a8♘"])
def test_a_promotion_is_read_in_any_spelling(promotion):
    assert read_one(pgn(f"1. {promotion}", FEN="8/P7/8/8/8/8/8/K6k w - - 0 1")).moves == ("a7a8n",)


@pytest.mark.parametrize(
    ("written", "result"),
    [
        ("½-½", "1/2-1/2"),
        ("0.5-0.5", "1/2-1/2"),
        ("0,5:0,5", "1/2-1/2"),
        ("1/2", "1/2-1/2"),
        ("1–0", "1-0"),
        ("0 - 1", "0-1"),
        ("1:0", "1-0"),
    ],
)
def test_a_result_is_read_in_any_spelling_from_the_tag_or_the_moves(written, result):
    assert read_one(pgn(result=written, Result=None)).result == result
    assert read_one(pgn(result="", Result=written)).result == result


def test_two_results_that_disagree_are_not_guessed_between():
    assert (
        read_one(pgn(result="0-1", Result="1-0")).reason
        == "The Result tag says 1-0, but the moves end with 0-1."
    )


def test_a_mate_on_the_board_supplies_a_missing_result():
    assert read_one("1. f3 e5 2. g4 Qh4#").result == "0-1"


@pytest.mark.parametrize("start", ["1. e4 e5 1-0 ", "1. e4 e5 1-0\n", "1. e4 * e5 ", "1. e4\n1. e5\n"])
def test_what_looks_like_an_end_in_the_middle_of_the_moves_does_not_cut_them_short(start):
    assert len(read_one(pgn(f"{start}2. Nf3 Nc6")).moves) == 4


def test_a_french_king_is_not_an_english_rook():
    ending = pgn("1. Rd2 Rd7", FEN="r3k3/r7/8/8/8/8/R7/4K3 w - - 0 1")
    assert read(pgn(lettered("RDTFC")) + ending)[1].moves == ("e1d2", "e8d7")
    assert read(pgn(OPERA_MOVES) + ending)[1].moves == ("a2d2", "a7d7")


def test_an_illegal_rook_move_in_an_english_file_is_not_excused_as_a_french_king():
    assert read(pgn(OPERA_MOVES) + pgn("1. e4 e5 2. Re2"))[1].reason == "Move 2. Re2 is illegal."


def test_german_piece_moves_are_not_read_as_pawn_moves():
    assert read_one(pgn("1. Sf3 Sf6 2. Sc3 Sc6")).moves == ("g1f3", "g8f6", "b1c3", "b8c6")


@pytest.mark.parametrize(
    ("moves", "reason", "plies"),
    [
        ("1. e4 e5 2. Nf3 Nf5 3. Bc4", "Move 2... Nf5 is illegal.", 3),
        (
            "1. Nf3 a6 2. d3 a5 3. Nd2 a4",
            "Move 3. Nd2 is ambiguous: the pieces on b1 and f3 can each play it.",
            4,
        ),
        ("1. e4 e5 2. Nf9 Nc6", "Move 2. Nf9 is not a chess move.", 2),
        ("1. e4 e5 2. Yf3 Nc6", "Move 2. Yf3 is not a chess move.", 2),
        ("1. e4 e5 2. Nf3 Nxe", "Move 2... Nxe is not a chess move.", 3),
        ("1. e4 e5 2. illegible Nc6", "Move 2. illegible is not a chess move.", 2),
        ("1. e4 e5 2. Nf3 illegible", "Move 2... illegible is not a chess move.", 3),
        ("1. e4 -- 2. d4", "Move 1... -- is a null move, which no real game has.", 1),
        ("1. e4 e5 2. O-O", "Move 2. O-O is illegal.", 2),
        (
            "1. a4 b5 2. axb5 h6 3. b6 h5 4. bxa7 h4 5. axb8",
            "Move 5. axb8 does not say what the pawn becomes.",
            8,
        ),
    ],
)
def test_a_bad_move_is_named_and_the_game_is_never_cut_short_silently(moves, reason, plies):
    skipped = read_one(pgn(moves))
    assert (skipped.reason, len(skipped.legal_part.moves)) == (reason, plies)
    assert skipped.rest == tuple(re.sub(r"\d+\. ", "", moves).split()[plies:])
    assert (skipped.text, skipped.label) == (pgn(moves).strip(), "player – opponent, 2024-03-09")


@pytest.mark.parametrize("closing", ["Z0", "Black resigns", "3. Resigns", "Aufgabe", "\n\nSecond round"])
def test_a_closing_word_or_null_move_is_no_part_of_the_game(closing):
    assert len(read_one(pgn(f"1. e4 e5 2. Nf3 Nc6 {closing}")).moves) == 4


@pytest.mark.parametrize(
    ("tags", "cause"),
    [
        ({"Variant": "Crazyhouse"}, "Crazyhouse"),
        ({"Variant": "fischerandom"}, "Chess960"),
        ({"FEN": "bbrkrnnq/pppppppp/8/8/8/8/PPPPPPPP/BBRKRNNQ w KQkq - 0 1"}, "Chess960"),
        ({"FEN": "not a position"}, "cannot be read"),
        ({"FEN": "8/8/8/8/8/8/8/K7 w - - 0 1"}, "could not arise"),
        ({"FEN": "k6R/8/8/8/8/8/8/K7 w - - 0 1"}, "could not arise"),
        ({"FEN": "7k/8/8/8/8/8/PPPPPPPP/KQQQ4 w - - 0 1"}, "could not arise"),
    ],
)
def test_variants_and_impossible_positions_are_skipped_by_name(tags, cause):
    skipped = read_one(pgn(**tags))
    assert cause in skipped.reason
    assert skipped.legal_part is None


def test_a_set_up_position_loses_rights_that_its_pieces_rule_out():
    game = read_one(
        pgn("12... Kd7 13. e4", FEN="4k3/8/8/8/8/8/4P3/4K3 b KQkq e3 0 12", Variant="From Position")
    )
    assert isinstance(game, GameRecord)
    assert (game.start_fen, game.moves) == ("4k3/8/8/8/8/8/4P3/4K3 b - - 0 12", ("e8d7", "e2e4"))

"""What a good move achieves."""

import chess
import pytest

from engine.chances import MATE
from engine.drills.composing import set_problem
from engine.drills.problem import Kind
from engine.reasons.purpose import aims_of
from engine.review.explain import explain_move
from engine.uci.protocol import EngineLine
from tests.engine.playing import board_after, fen_after

ROOKS = "r4rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/R4RK1 w - - 0 20"


@pytest.mark.parametrize(
    ("key", "fen", "line", "words"),
    [
        ("open_line", ROOKS, "Rfd1", "puts your rook on the open d-file"),
        ("seventh_rank", "r5k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 w - - 0 25", "Rd7", "to the seventh rank"),
        ("outpost", "r4rk1/pp2bppp/3p4/4p3/4P3/2N5/PPP2PPP/R4RK1 w - - 0 20", "Nd5", "outpost at d5"),
        (
            "undermining",
            "r4rk1/pp3ppp/4p3/3p4/5P2/8/PP4PP/R4RK1 w - - 0 20",
            "f5",
            "undermines the pawn on d5",
        ),
        ("pawn_advance", ROOKS, "e4", "takes space in the centre"),
        (
            "simplification",
            "3r1rk1/pp3ppp/8/8/8/8/PP3PPP/R4RK1 w - - 0 20",
            "Rfd1",
            "offers to trade off the rook",
        ),
        ("king_activity", "6k1/pp3ppp/8/8/8/8/PP3PPP/6K1 w - - 0 30", "Kf1", "brings your king into play"),
        ("opposition", "8/8/4k3/8/8/4K3/4P3/8 w - - 0 60", "Ke4", "takes the opposition"),
        ("passed_pawn", "r5k1/5ppp/8/3P4/8/8/5PPP/3R2K1 w - - 0 30", "d6", "pushes your passed pawn"),
        ("development", fen_after("1.e4 e5"), "Nc3", "develops your knight"),
        ("king_shelter", fen_after("1.e4 e5 2.Nf3 Nc6 3.Bc4 Bc5"), "O-O", "gets your king to safety"),
        ("defence", fen_after("1.e4 e5 2.Bc4 Nc6 3.Qh5"), "g6", "stops the mate with Qxf7"),
        ("defence", fen_after("1.e4 e5 2.Nf3"), "Nc6", "looks after your pawn on e5"),
        (
            "material",
            "2r3k1/pp3ppp/8/3N4/8/7P/PP3PP1/6K1 w - - 0 21",
            "Ne7+ Kf8 Nxc8 a6",
            "wins a rook by a fork",
        ),
    ],
)
def test_the_main_aim_of_a_move_is_said_first(key, fen, line, words):
    aim, *_ = aims_of(chess.Board(fen), EngineLine(50, tuple(board_after(line, fen).move_stack)))
    assert aim.key == key
    assert words in str(aim.phrase)


def test_a_move_that_does_nothing_gets_no_purpose():
    assert aims_of(chess.Board(ROOKS), EngineLine(0, (chess.Move.from_uci("a2a3"),))) == []


def test_a_good_move_that_is_tried_is_told_what_it_achieves(engine):
    found = explain_move(engine, ROOKS, "Rfd1")
    assert "open_line" in found.purpose
    assert found.explanation.endswith("It puts your rook on the open d-file.")


def test_a_drill_says_why_the_right_answer_is_right_and_a_wrong_one_wrong(engine):
    problem = set_problem(engine, fen_after("1.e4 e5 2.Bc4 Nc6 3.Qh5"), Kind.MOVE, "g8f6")
    assert problem.options["g7g6"].why.startswith("3...g6 stops the mate with Qxf7")
    assert problem.options["g8f6"].why == "3...Nf6 did not stop your opponent's threat: mate with Qxf7."


@pytest.mark.parametrize(("moves", "key"), [(3, "mate"), (14, "material")])
def test_a_mate_too_long_to_see_is_not_why_a_piece_is_taken(moves, key):
    board = chess.Board("5brk/1Q6/3p3p/4pp1q/P3n3/1P3N1P/5PPB/3R2K1 b - - 0 35")
    assert aims_of(board, EngineLine(MATE - moves, (chess.Move.from_uci("h5f3"),)))[0].key == key

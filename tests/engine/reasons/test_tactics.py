"""Tactics and their cost, from lines given outright."""

import random

import chess
import pytest

from engine.habits import tag_mistake
from engine.habits.evidence import Evidence, GameContext
from engine.material import after
from engine.phases import Phase, phase_after
from engine.reasons.motifs import themes
from engine.reasons.tactics import find_tactic
from engine.reasons.terms import YOUR
from engine.uci.protocol import EngineLine
from tests.engine.playing import QUIET_OPENING, board_after, fen_after


def moves(fen, text):
    return tuple(board_after(text, fen).move_stack)


def evidence_of(fen, played, better):
    move, *replies = moves(fen, played)
    lines = EngineLine(0, moves(fen, better)), EngineLine(400, tuple(replies))
    return Evidence(chess.Board(fen), move, *lines, None, 50, 19, GameContext(Phase.MIDDLEGAME))


@pytest.mark.parametrize(
    ("theme", "fen", "line"),
    [
        ("deflection", "3qk3/p4p2/8/8/2B5/8/8/3QK3 b - - 0 20", "a6 Bxf7+ Kxf7 Qxd8"),
        ("attraction", "6k1/p4q2/8/4N3/8/8/8/1K5R b - - 0 20", "a6 Rh8+ Kxh8 Nxf7+"),
        ("capturingDefender", "6k1/p4pp1/5n2/3b2B1/8/8/8/3R2K1 b - - 0 20", "a6 Bxf6 gxf6 Rxd5"),
        ("intermezzo", "6k1/5ppp/8/4b3/8/2N5/1P6/R5K1 b - - 0 20", "Bxc3 Rb1 h6 bxc3"),
        ("advancedPawn", "6k1/p7/3P4/8/8/8/8/6K1 b - - 0 40", "a6 d7"),
        ("doubleCheck", "4k3/p7/8/8/4B3/8/8/4R1K1 b - - 0 30", "a6 Bc6+"),
    ],
)
def test_a_line_has_lichesss_theme(theme, fen, line):
    mistake, *refutation = moves(fen, line)
    assert theme in themes(chess.Board(fen), mistake, refutation)


@pytest.mark.parametrize(
    ("fen", "line", "words"),
    [
        ("6k1/p4pp1/5n2/3b2B1/8/8/8/3R2K1 w - - 0 21", "Bxf6 gxf6 Rxd5", "which guards your bishop on d5"),
        ("3qk3/p4p2/8/8/2B5/8/8/3QK3 w - - 0 21", "Bxf7+ Kxf7 Qxd8", "away from guarding your queen on d8"),
        ("4k3/p7/3p4/4n3/8/8/5P2/4R1K1 w - - 0 30", "f4 a6 fxe5 dxe5 Rxe5+", "knight on e5, which is pinned"),
        ("6k1/8/7P/8/1p6/8/8/3Q2K1 w - - 0 40", "Qg4+ Kh7 Qxb4", "king on g8 and pawn on b4"),
    ],
)
def test_the_pattern_is_described_by_its_pieces(fen, line, words):
    assert words in str(find_tactic(chess.Board(fen), moves(fen, line), YOUR).description)


def test_a_skewer_is_still_a_skewer_when_a_pawn_comes_back():
    fen = "1r4k1/5ppp/8/3q4/8/4B1P1/PP3P1P/2R3K1 b - - 0 25"
    cause, _ = tag_mistake(evidence_of(fen, "Qd6 Bf4 Qb6 Bxb8 Qxb8 Kg2 Qxb2 Rc8+", "h6 b3"))
    assert "allowed a skewer" in cause.sentence
    assert "You lose a rook for a bishop" in cause.sentence


def test_what_the_engine_gives_up_by_choice_is_not_charged_to_the_player():
    evidence = evidence_of(fen_after(QUIET_OPENING), "Ng5 hxg5 Bxf7+ Kxf7 Nf3", "Nf1 Be6 Bc2")
    assert str(evidence.cost) == "after 11...hxg5 you lose a knight"


def test_a_better_move_that_gives_up_the_same_piece_says_why():
    fen = "5rk1/4bppp/p7/1p6/2p5/1B5P/PPP2PP1/3R2K1 w - - 0 21"
    evidence = evidence_of(fen, "a3 cxb3 Kf1 bxc2", "Bxc4 bxc4 Rd7 Bf6")
    assert "at least gets a pawn for the bishop" in str(evidence.better_move())


def random_line(board, dice, plies):
    """Captures and checks are favoured, so that material changes hands and kings get hunted."""
    board, line = board.copy(), []
    while len(line) < plies and (legal := list(board.legal_moves)):
        weights = [1 + 12 * board.is_capture(one) + 5 * board.gives_check(one) for one in legal]
        line += dice.choices(legal, weights)
        board.push(line[-1])
    return tuple(line)


@pytest.mark.parametrize("seed", range(4))
def test_any_pair_of_lines_gets_words_and_legal_moves(seed):
    dice, board = random.Random(seed), chess.Board()
    while not board.is_game_over() and board.ply() < 120:
        (move, *replies), best = (random_line(board, dice, dice.randint(2, 10)) for _ in range(2))
        lines = EngineLine(dice.choice((0, 300)), best), EngineLine(400, tuple(replies))
        evidence = Evidence(board, move, *lines, None, 60, 19, GameContext(phase_after([board])))
        cause, _ = tag_mistake(evidence)
        assert evidence.better in str(evidence.better_move())
        assert all(evidence.played in str(reason.phrase) for reason in evidence.reasons)
        if cause:
            assert evidence.played in cause.sentence
            assert all(map(board.copy().push_uci, cause.line))
        board = after(board, dice.choice(list(board.legal_moves)))
        board = after(board, *random_line(board, dice, 1))


def test_a_piece_that_is_simply_taken_is_no_discovered_attack_on_a_pawn():
    fen = "6k1/6pp/8/8/3n1p2/8/2P2QPP/5RK1 b - - 0 20"
    cause, _ = tag_mistake(evidence_of(fen, "Nxc2 Qxc2 g5 Kh1", "Ne6 Kh1 g5"))
    assert cause.habit == "bad_trade"


def test_a_pinned_queen_is_not_called_forked_for_a_pawn_that_is_attacked_too():
    fen = "6k1/5ppp/3p4/8/3b4/6Q1/1P4PK/8 b - - 0 30"
    assert str(find_tactic(chess.Board(fen), moves(fen, "Be5 Qxe5 dxe5"), YOUR).name) == "a pin"


@pytest.mark.parametrize(
    ("fen", "played", "better", "habit", "words"),
    [
        (
            "2q5/p3k2p/3p4/4p3/6r1/8/8/1R1Q3K w - - 0 34",
            "Qxg4 Qxg4 Rb7+ Ke6 Rb1 Kd5 Rb5+ Kc4",
            "Rb7+ Ke8",
            "bad_trade",
            "takes back, and you lose a queen for a rook",
        ),
        (
            "6k1/5ppp/8/8/8/8/5P1P/2q2RK1 w - - 0 20",
            "Rd1 Qxd1+ Kg2 h6",
            "Rxc1 h6 Kg2",
            "missed_tactic",
            "passed up the queen on c1: 20.Rxc1 wins a queen. Worse, after 20...Qxd1+ you lose a rook",
        ),
        (
            "5r1k/3b1ppp/8/5N2/7Q/8/6PP/6K1 w - - 0 26",
            "Qg4 g6 h3",
            "Ne3 g6",
            "allowed_tactic",
            "attacks your knight on f5 while it is pinned to your queen on g4",
        ),
        (
            "2r4k/p6p/P1P1np2/1P2p3/4P3/1R6/7K/8 w - - 0 50",
            "Rc3 Kg7 Kg3",
            "b6 axb6 a7 Ra8",
            "passed_pawns",
            "missed a pawn breakthrough: 50.b6 axb6 51.a7",
        ),
        (
            "r3k1nr/ppp2ppp/5q2/6B1/1b1n4/2N2N2/PPP2PPP/R2QK2R b KQkq - 0 8",
            "Qg6 Qxd4 Bxc3+ Qxc3 Nf6 O-O",
            "Qe6+ Be3 Nxf3+ Qxf3",
            "threat_response",
            "Your knight on d4 was attacked, and 8...Qg6 left it for the queen on d1",
        ),
    ],
    ids=["idle checks", "the larger prize", "a pinned piece", "a breakthrough", "the shortest line"],
)
def test_the_largest_thing_is_said_in_its_shortest_line(fen, played, better, habit, words):
    cause, _ = tag_mistake(evidence_of(fen, played, better))
    assert (cause.habit, words in cause.sentence) == (habit, True), cause.sentence

"""A reason is as large as the fall, short, and the same wherever the move is met."""

import chess
import pytest

from engine.chances import MATE
from engine.habits.evidence import GameContext
from engine.phases import Phase
from engine.phrases import Phrase, say
from engine.reasons.natural_play import played_naturally
from engine.reasons.patterns import PATTERNS
from engine.review import explain_move, review_game
from engine.review.findings import Effort
from engine.review.mistake import examine, explain_lines
from engine.review.story import FAULTS
from engine.uci.protocol import EngineLine
from tests.engine.playing import DROPPED_KNIGHT, board_after, fen_after, game

FORK = "r5k1/pp3ppp/b7/3N4/8/7P/PP3PP1/R5K1 b - - 0 20"


def from_lines(fen, played, better, before=0, after=-400):
    move, *replies = board_after(played, fen).move_stack
    best = EngineLine(before, tuple(board_after(better, fen).move_stack))
    return explain_lines(chess.Board(fen), move, best, EngineLine(-after, tuple(replies)))


@pytest.mark.parametrize(
    ("fen", "move", "pattern", "said", "unsaid"),
    [
        (
            "N6r/pp1kn2p/7q/3pn3/8/1P4P1/P2PQ2P/b1B1KB1R w K - 0 21",
            "Qxe5",
            "hangingPiece",
            "simply takes your queen",
            "a8",
        ),
        (
            "r4k2/1p3p1p/6p1/p1Nb4/1nP1PPn1/B7/PP1K2PP/5B1R b - - 0 21",
            "Nf2",
            "hangingPiece",
            "Your bishop on d5 was attacked",
            "passed",
        ),
        (
            "3k3r/pp3r1p/5Nn1/6P1/q2R2Q1/1NP4p/1PK2Pb1/8 b - - 0 30",
            "Ke7",
            "hangingPiece",
            "queen on a4",
            "check",
        ),
        (
            "rnb1k2r/ppp2ppp/8/2P5/4P3/5NK1/PP4PP/RNBq1B1R b kq - 0 9",
            "Qxc1",
            "discoveredAttack",
            "against your queen on c1",
            "opening",
        ),
        (
            "r6r/pppkqR2/3b3p/3P2pQ/3nP3/2P3p1/PP4PP/R5K1 b - - 1 19",
            "gxh2+",
            "pin",
            "queen on e7 was pinned",
            "doubled",
        ),
        (
            "r2qbrk1/4bppp/p1npp3/1p1n4/P2PN3/2PB1N1P/1P3PPB/R2QR1K1 b - - 0 15",
            "f5",
            "weak_pawn",
            "pawn on e6 weak",
            "knight",
        ),
        ("R7/8/5K2/2p5/2k3r1/8/8/8 w - - 0 56", "Rc8", "skewer", "missed a skewer: 56.Ra4+", "ending"),
        ("7k/8/8/8/1p6/8/P7/K7 w - - 0 1", "a4", "", "not a mistake", "passed"),
        (
            "2b2rk1/3q1p2/p4R1p/2p1p3/4P1P1/1P2Q3/1P4K1/6R1 b - - 2 28",
            "Qxg4+",
            "discoveredAttack",
            "your queen on g4",
            "which",
        ),
        (
            "2kr2nr/pbp2ppp/1p3q2/2b5/3p4/1P1PPNP1/PBP2PBP/R2Q1RK1 b - - 0 12",
            "dxe3",
            "hangingPiece",
            "take your queen on f6",
            "Bxf6",
        ),
        (
            "1r1qkb1r/p2p1ppp/b3p3/1p1PP3/1P3Bn1/N2Q3P/PP3PP1/R3K1NR b KQk - 0 11",
            "Nxf2",
            "bad_trade",
            "you lose a knight for",
            "worth",
        ),
    ],
    ids=[
        "a queen taken after it captures",
        "a piece taken in spite of a counterattack",
        "a queen taken where an attack is stronger",
        "a tactic in the opening",
        "a queen that falls either way",
        "a pawn left behind on an open file",
        "a win that the engine hands back",
        "a pawn that is taken en passant",
        "a better move that trades the same piece",
        "a better move that has nothing to do with the reply",
        "a piece for pawns",
    ],
)
def test_the_largest_thing_on_the_board_is_the_reason(engine, fen, move, pattern, said, unsaid):
    found = explain_move(engine, fen, move)
    assert found.pattern == pattern
    assert said in found.explanation
    assert unsaid not in found.explanation


def test_a_review_and_a_lone_position_give_the_same_cause_and_line(engine):
    reviewed = review_game(
        engine, game(DROPPED_KNIGHT, chess.BLACK), chess.WHITE, effort=Effort.SCAN
    ).decisive
    alone = explain_move(engine, reviewed.fen, reviewed.played)
    assert (alone.tags, alone.best_line, alone.refutation) == (
        reviewed.tags,
        reviewed.best_line,
        reviewed.refutation,
    )
    assert (reviewed.pattern, reviewed.reason_line) == ("hangingPiece", ("f3g5", "h6g5"))


def test_a_move_that_only_the_game_faults_gets_no_cause(engine):
    board = board_after("1.e4 e5 2.Nf3 Qh4")
    lines = EngineLine(900, (board.parse_san("d3"),)), EngineLine(0, (chess.Move.from_uci("d7d6"),))
    found = examine(engine, board, board.parse_san("Nxh4"), GameContext(Phase.OPENING), (96, 50), lines)
    assert (found.best, found.tags, found.pattern) == ("d2d3", (), "")
    assert "no simple reason" in found.explanation


def test_lines_that_a_caller_has_give_the_pattern_and_stop_where_the_point_is_made():
    found = from_lines(FORK, "Rc8 Ne7+ Kf8 Nxc8 g6 Rd1 Kg7", "Re8 Rd1")
    assert (found.pattern, found.reason_line) == ("fork", ("a8c8", "d5e7", "g8f8", "e7c8"))
    assert say(found.why).endswith("You lose a rook.")
    assert found.explanation == f"{say(found.why)} Better was 20...Re8, which covers e7."


def test_a_defence_that_is_mated_sooner_than_it_must_be_is_no_forced_mate_of_that_length():
    helped = fen_after("1.e4 e5 2.Bc4"), "Nc6 Qh5 Nf6 Qxf7#", "Nf6 d3"
    assert "mate in 2" in from_lines(*helped, after=2 - MATE).explanation
    assert "mate in" not in from_lines(*helped, after=7 - MATE).explanation


def test_a_fork_is_a_fork_though_a_third_piece_is_sold_to_stop_it():
    fen = "r1bq1rk1/pp3ppp/2nbpn2/2pp4/4P3/3P1NP1/PPPN1PBP/R1BQR1K1 b - - 0 8"
    assert from_lines(fen, "d4 e5 Nxe5 Nxe5 Nd7 Nxd7 Qxd7 c3", "Qc7 b3").pattern == "fork"


def test_two_pieces_for_a_rook_and_a_pawn_are_a_bad_trade():
    fen = "r1bqk2r/pppp1pp1/2n4p/2b1p3/2B1P1n1/2NP1N1P/PPP2PP1/R1BQ1RK1 b kq - 0 7"
    found = from_lines(fen, "Nxf2 Rxf2 Bxf2+ Kxf2 d6", "Nf6 Nd5", after=-200)
    assert "you lose a bishop and a knight for a rook and a pawn" in found.explanation
    assert (found.pattern, len(found.reason_line)) == ("bad_trade", 4)


def test_doubled_pawns_explain_a_small_fall_and_not_a_large_one():
    position = "r4rk1/pp3ppp/2n5/1B6/8/8/PP3PPP/R4RK1 b - - 0 20", "h6 Bxc6 bxc6 a3", "Rac8 Bxc6 Rxc6 a3"
    assert from_lines(*position, after=-130).pattern == "weak_pawn"
    assert from_lines(*position, after=-500).pattern == ""


def test_one_pawn_does_not_explain_a_collapse():
    position = (
        fen_after("1.e4 e5 2.Nf3 Nc6 3.Nc3 Nf6 4.Be2 Bc5 5.O-O O-O 6.a3 d6"),
        "Na2 Nxe4 d3 Nf6",
        "d3 a6",
    )
    assert from_lines(*position, after=-150).pattern == "hanging_pawn"
    assert from_lines(*position, before=200, after=-700).pattern != "hanging_pawn"


def test_an_engines_spite_move_gives_way_to_the_recapture(engine):
    board = board_after("1.e4 e5 2.Nf3 Nc6 3.Bb5 a6 4.Bxc6")
    spiteful = EngineLine(-30, tuple(board_after("4...Qh4 5.Nxh4", board.fen()).move_stack))
    assert played_naturally(engine, board, spiteful, 100).moves[0].to_square == chess.C6


def test_every_idea_is_a_pattern_with_advice():
    assert all(PATTERNS[idea].look_for for _, related in FAULTS for idea in related)


def test_a_phrase_that_is_no_longer_made_can_still_be_read():
    price = Phrase("bad_trade.price", {"taken": (chess.KNIGHT,), "given": (chess.PAWN,)})
    assert say([Phrase("mistake.found", {"reply": "11...hxg5"}), price]) == "Your opponent found 11...hxg5."

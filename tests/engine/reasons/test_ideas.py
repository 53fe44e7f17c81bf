"""Each idea, from lines given outright: no search decides what these tests see."""

import chess
import pytest

from engine.reasons.ideas import reasons_against
from engine.reasons.ideas.continuation import Continuation
from tests.engine.playing import board_after, fen_after


def continuation(fen, text):
    move, *replies = board_after(text, fen).move_stack
    return Continuation.after(chess.Board(fen), move, replies)


def reasons(fen, played, better):
    return {one.idea: one for one in reasons_against(continuation(fen, played), continuation(fen, better))}


CASES = [
    (
        "open_line",
        "r3k2r/pppq1pp1/8/7p/6p1/7P/PPPQ1PP1/R4RK1 w kq - 0 20",
        "hxg4 hxg4 Qe3+ Kf8",
        "h4 O-O-O Qe3 Kb8",
        "opened the h-file against your own king",
    ),
    (
        "open_line",
        "r4rk1/pp3ppp/4p3/8/8/4P3/PP3PPP/R4RK1 b - - 0 20",
        "h6 Rac1 a6 Rfd1",
        "Rac8 Rac1 Rfd8 Rfd1",
        "left the open c-file",
    ),
    (
        "king_attack",
        "r4rk1/pp3ppp/2q5/8/8/3B4/PP3PPP/R2Q1RK1 b - - 0 20",
        "a6 Qh5 g6",
        "g6 Re1 a6",
        "the threat is mate with Qxh7",
    ),
    (
        "king_shelter",
        "r2q1rk1/pp3ppp/5n2/6B1/8/8/PP1Q1PPP/R4RK1 b - - 0 20",
        "Qb8 Bxf6 gxf6 a3",
        "Qxd2 Bxd2 a6",
        "break up the pawns in front of your king",
    ),
    (
        "passed_pawn",
        "r5k1/5ppp/8/3P4/8/8/5PPP/3R2K1 b - - 0 30",
        "h6 d6 Kf8 d7",
        "Rd8 Kf1 Kf8 Ke2",
        "let the passed d-pawn run",
    ),
    (
        "outpost",
        "r4rk1/pp2bppp/3p4/4p3/4P3/2N5/PPP2PPP/R4RK1 b - - 0 20",
        "a6 Nd5 Bd8",
        "Rfc8 Rfd1 a6",
        "let a knight into d5",
    ),
    (
        "weak_square",
        "r4rk1/pp2bppp/3pp3/8/4P3/2N5/PPP2PPP/R4RK1 b - - 0 20",
        "e5 Nd5 Bd8",
        "a6 Rfd1 Rfd8",
        "gave up the d5 square",
    ),
    (
        "weak_pawn",
        "r4rk1/pp3ppp/2n5/1B6/8/8/PP3PPP/R4RK1 b - - 0 20",
        "h6 Bxc6 bxc6 a3",
        "Rac8 Bxc6 Rxc6 a3",
        "the one on c6 is isolated",
    ),
    (
        "seventh_rank",
        "r5k1/pp3ppp/8/8/8/8/PP3PPP/3R2K1 b - - 0 25",
        "h6 Rd7 Rb8",
        "Kf8 Kf1 Ke7",
        "a rook onto your second rank",
    ),
    (
        "passive_rook",
        "6k1/5pp1/7p/3r4/P7/7P/5PP1/R5K1 b - - 0 35",
        "Rd8 Kf1 Kf8",
        "Ra5 Kf1 Kf8",
        "made your rook passive on d8",
    ),
    (
        "piece_activity",
        "r4rk1/ppp2ppp/8/4P3/1b6/8/PP3PPP/R1B2RK1 b - - 0 15",
        "Ba5 b4 Bb6",
        "Be7 Be3 a6",
        "driven back",
    ),
    (
        "development",
        fen_after("1.e4 e5 2.Nf3 d6 3.Bc4"),
        "a6 Nc3 h6 d3",
        "Be7 Nc3 Nf6 d3",
        "behind in development",
    ),
    (
        "simplification",
        "8/5pk1/3r2p1/7p/4P2P/3RKPP1/8/8 b - - 0 40",
        "Rxd3+ Kxd3 Kf6",
        "Ra6 Rd7 Kf6",
        "the pawn ending",
    ),
    (
        "opposition",
        "8/8/4k3/8/8/4K3/4P3/8 b - - 0 60",
        "Kd6 Kd4 Ke6 Ke4",
        "Ke5 Kd3 Kd5 e3",
        "gave your opponent the opposition",
    ),
    (
        "king_activity",
        "8/p4k2/1p6/1P6/P2K4/8/8/8 b - - 0 50",
        "Kg6 Kd5 Kf6 Kc6",
        "Ke6 Ke4 Kd6 Kd4",
        "let the enemy king in",
    ),
    ("pawn_advance", fen_after("1.d4 d6 2.e4"), "Nc6 d5 Ne5", "e5 Nf3 Nd7", "5 attacks your knight on c6"),
    (
        "undermining",
        "r4rk1/pp3ppp/4p3/3p4/5P2/8/PP4PP/R4RK1 b - - 0 20",
        "h6 f5 a6",
        "f5 a3 a6",
        "hits the pawn on e6, which holds your pawn on d5",
    ),
    (
        "pin",
        fen_after("1.d4 d5 2.c4 e6 3.Nc3"),
        "Nf6 Bg5 h6",
        "Be7 Nf3 Nf6",
        "ties your knight on f6 to your queen on d8",
    ),
]


@pytest.mark.parametrize(("idea", "fen", "played", "better", "words"), CASES)
def test_an_idea_is_named_with_its_squares(idea, fen, played, better, words):
    reason = reasons(fen, played, better)[idea]
    assert words in str(reason.phrase)
    assert reason.squares


@pytest.mark.parametrize(("fen", "played"), [case[1:3] for case in CASES])
def test_what_the_better_line_allows_too_is_no_reason(fen, played):
    assert reasons(fen, played, played) == {}

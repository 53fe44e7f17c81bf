import hashlib

import chess
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.moves import bitboards as bb
from engine.moves.attack_maps import attack_maps
from engine.moves.decisions import Seat, board_of, decision_at, game_decisions, move_of, scorable
from engine.moves.exchange import capture_gain
from engine.moves.features import describe
from engine.moves.legal import legal_moves, play_chosen
from tests.engine.moves.games import random_game

STARTS = [
    chess.STARTING_FEN,
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1",
    "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1",
    "8/8/8/KPp4r/8/8/8/7k w - c6 0 2",
    "r3k2r/Pppp1ppp/1b3nbN/nP6/BBP1P3/q4N2/Pp1P2PP/R2Q1RK1 w kq - 0 1",
    "4k3/8/8/8/3pP3/8/1p6/R3K2R b KQ e3 0 9",
]


def from_movers_side(board):
    return board if board.turn else board.mirror()


@settings(max_examples=25)
@given(st.integers(), st.sampled_from(STARTS))
def test_the_moves_and_the_boards_after_them_are_those_of_python_chess(seed, fen):
    boards, rows = random_game(seed, fen, 40)
    moves = legal_moves(rows)
    played, (boards_reached, victims) = moves.codes == rows["played"][moves.position], play_chosen(rows)
    assert np.array_equal(boards_reached, moves.after[:, played])
    assert np.array_equal(victims, moves.victim[played])
    for number, board in enumerate(boards):
        own = np.flatnonzero(moves.position == number)
        found = [move_of(int(code), board.turn) for code in moves.codes[own]]
        assert sorted(map(str, found)) == sorted(map(str, board.legal_moves))
        for at in own:
            after = from_movers_side(board).copy()
            after.push(move_of(int(moves.codes[at]), True))
            kinds = [after.pawns, after.knights, after.bishops, after.rooks, after.queens, after.kings]
            assert moves.after[:, at].tolist() == [*kinds, *after.occupied_co[::-1]]


@settings(max_examples=5)
@given(st.integers())
def test_attacks_and_pins_are_those_of_python_chess(seed):
    _, rows = random_game(seed)
    sides = attack_maps(np.ascontiguousarray(rows["boards"][:, 0].T))
    for number, row in enumerate(rows):
        board = board_of(row)
        for side, colour in zip(sides, chess.COLORS, strict=True):
            attacked = [square for square in chess.SQUARES if board.is_attacked_by(colour, square)]
            assert chess.SquareSet(int(side.army.covers[number])) == chess.SquareSet(attacked)
            pinned = [
                square
                for square in chess.SquareSet(board.occupied_co[colour])
                if board.is_pinned(colour, square)
            ]
            assert chess.SquareSet(pinned).issubset(int(side.pinned[number]))


def test_a_row_gives_its_position_back_from_the_movers_side():
    boards, rows = random_game(3, STARTS[1])
    assert [board_of(row).fen() for row in rows] == [from_movers_side(board).fen() for board in boards]


@pytest.mark.parametrize(
    ("fen", "gain"),
    [
        ("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", 3),
        ("4k3/8/4p3/3n4/8/8/8/3RK3 w - - 0 1", 0),
        ("3rk3/8/8/3n4/8/8/3R4/3RK3 w - - 0 1", 3),
        ("4k3/8/4p3/3n4/4P3/8/8/4K3 w - - 0 1", 2),
    ],
)
def test_an_exchange_counts_recaptures_and_pieces_that_stand_behind(fen, gain):
    board = decision_at(chess.Board(fen), Seat())["boards"][:, 0].T
    occupied = board[bb.OURS] | board[bb.THEIRS]
    assert capture_gain(board, np.array([chess.D5]), np.array([bb.KNIGHT]), bb.OURS, occupied) == gain


def test_the_features_know_nothing_of_the_move_played_or_of_later_ones():
    board = chess.Board()
    line = "e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6 Nxe5 Qd4 Nf3 Qxe4+"
    moves = [board.push_san(san) for san in line.split()]
    in_game = describe(game_decisions(chess.Board(), moves, Seat(), Seat())[9:10])
    for _ in range(3):
        board.pop()
    at_the_time = describe(decision_at(board, Seat()))
    for name in ("planes", "situation", "geometry", "places"):
        assert np.array_equal(getattr(in_game, name), getattr(at_the_time, name))


def test_the_features_are_those_that_the_weights_were_trained_on():
    """The digest is of the features as the release that trained the weights computed them."""
    games = []
    for fen in STARTS:
        board = chess.Board(fen)
        while len(board.move_stack) < 60 and (legal := sorted(board.legal_moves, key=chess.Move.uci)):
            board.push(legal[7 * len(board.move_stack) % len(legal)])
        games.append(game_decisions(chess.Board(fen), board.move_stack, Seat(), Seat())[:-1])
    found = describe(np.concatenate(games))
    arrays = (found.planes, found.geometry, found.places, (found.situation * 8).round().astype(np.int8))
    assert hashlib.sha256(b"".join(each.tobytes() for each in arrays)).hexdigest()[:16] == "3802f0f8c72f3925"


def test_the_opening_bullet_and_moves_with_under_thirty_seconds_are_not_scored():
    moves = [chess.Move.from_uci(uci) for uci in ["g1f3", "g8f6", "f3g1", "f6g8"] * 4]
    clocks = [60.0] * 12 + [29.0, 60.0, 31.0, 60.0]
    rows = game_decisions(chess.Board(), moves, Seat(), Seat(), clocks)
    assert rows["ply"][scorable(rows)].tolist() == [11, 12, 14, 16]
    assert not scorable(game_decisions(chess.Board(), moves, *[Seat(speed="bullet")] * 2)).any()

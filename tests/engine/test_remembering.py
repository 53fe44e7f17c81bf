import random

import chess

from engine.material import exchange_gain
from engine.reasons.attacks import mate_in_one


def positions(games):
    chance = random.Random(1)
    for _ in range(games):
        board = chess.Board()
        while not board.is_game_over() and board.ply() < 120:
            board.push(chance.choice(list(board.legal_moves)))
            yield board


def test_remembered_answers_are_the_ones_that_would_be_worked_out():
    mates = 0
    for board in positions(12):
        mate = next((move for move in board.legal_moves if board.gives_checkmate(move)), None)
        assert mate_in_one(board) == mate_in_one(board) == mate
        mates += bool(mate)
        for move in board.generate_legal_captures():
            assert exchange_gain(board, move) == exchange_gain.__wrapped__(board, move)
    assert mates > 3


def test_a_mate_on_a_file_en_passant_or_by_discovery_is_found():
    for fen, mate in [
        ("4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1", "h1f1"),
        ("5K2/8/2qk4/2nPp3/3r4/6B1/B7/3R4 w - e6 0 1", "d5e6"),
        ("R2B3k/6pp/8/8/8/8/8/K7 w - - 0 1", "d8e7"),
    ]:
        board = chess.Board(fen)
        mates = [move for move in board.legal_moves if board.gives_checkmate(move)]
        assert chess.Move.from_uci(mate) in mates
        assert mate_in_one(board) == mates[0]

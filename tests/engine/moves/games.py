"""Games for the move model's tests."""

import gzip
import random
from functools import cache
from importlib.resources import files
from io import BytesIO

import chess

from engine.moves.decisions import Seat, game_decisions
from games.pgn import read_games

DEMO = files("coaching.demo").joinpath("games.pgn.gz")


@cache
def demo_games():
    return list(read_games(BytesIO(gzip.decompress(DEMO.read_bytes()))))


def random_game(seed, fen=chess.STARTING_FEN, plies=120):
    """The boards before each move, and the rows for them."""
    dice, board, boards = random.Random(seed), chess.Board(fen), []
    while len(boards) < plies and (legal := list(board.legal_moves)):
        boards.append(board.copy(stack=False))
        board.push(dice.choice(legal))
    return boards, game_decisions(chess.Board(fen), board.move_stack, Seat(), Seat())[:-1]


def turn(fen, move, seat=None):
    board = chess.Board(fen)
    return game_decisions(board, [board.parse_san(move)], seat or Seat(), seat or Seat())[:1]

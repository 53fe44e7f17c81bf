"""A position as a coach pastes it."""

import chess

from accounts.refusal import Refused
from games.notation import board_after

LAST_MOVE_NUMBER = 999


def pasted_board(text: str) -> chess.Board:
    """People paste a FEN bare, in quotes, or as a PGN tag."""
    fen = text.strip().removeprefix("[FEN").strip(' "[]“”\ufeff')
    try:
        board = board_after(" ".join(fen.split()))
    except ValueError as error:
        raise Refused(str(error)) from None
    board.fullmove_number = min(board.fullmove_number, LAST_MOVE_NUMBER)
    board.halfmove_clock = min(board.halfmove_clock, LAST_MOVE_NUMBER)
    return board

"""Positions as short strings, from moves that are known to be legal. A board that checks them is slower."""

from collections.abc import Sequence
from functools import cache

import chess

PLIES = 30
"""How much of a game is taken for its opening."""

START = "RNBQKBNR" + "P" * 8 + "." * 32 + "p" * 8 + "rnbqkbnr" + "wKQkq-"
"""A position: the squares from a1 to h8, the side to move, castling rights and the en passant file."""

_TURN, _EN_PASSANT = 64, 69
_EMPTY, _NONE, _WHITE, _BLACK = b".-wb"
_RIGHTS_ON = {4: (65, 66), 7: (65,), 0: (66,), 60: (67, 68), 63: (67,), 56: (68,)}
_CASTLING_ROOK = {(4, 6): (7, 5), (4, 2): (0, 3), (60, 62): (63, 61), (60, 58): (56, 59)}


def positions_after(moves: Sequence[str]) -> list[str]:
    """The position after each UCI move from the usual start. Transpositions give equal strings."""
    board = bytearray(START, "ascii")
    positions = []
    for move in moves:
        origin, target, rights = _parsed(move)
        piece = board[origin]
        board[_EN_PASSANT] = _NONE
        if piece in b"Pp":
            piece = _pawn_move(board, origin, target, move)
        elif piece in b"Kk" and (rook := _CASTLING_ROOK.get((origin, target))):
            board[rook[1]], board[rook[0]] = board[rook[0]], _EMPTY
        board[origin], board[target] = _EMPTY, piece
        for right in rights:
            board[right] = _NONE
        board[_TURN] = _BLACK if board[_TURN] == _WHITE else _WHITE
        positions.append(board.decode())
    return positions


def position_after(moves: Sequence[str]) -> str:
    return positions_after(moves)[-1] if moves else START


def position_of(board: chess.Board) -> str:
    squares = "".join(str(board.piece_at(square) or ".") for square in chess.SQUARES)
    rights = "".join(right if right in board.castling_xfen() else "-" for right in "KQkq")
    en_passant = board.fen(en_passant="xfen").split()[3][0]
    return f"{squares}{'w' if board.turn else 'b'}{rights}{en_passant}"


def _pawn_move(board: bytearray, origin: int, target: int, move: str) -> int:
    """Deals with en passant, and gives the piece that arrives."""
    white = target > origin
    if abs(target - origin) == 16:
        beside = [square for square in (target - 1, target + 1) if square // 8 == target // 8]
        # The file counts only if a pawn could take there, or 1. e4 e6 2. d4 would differ from 1. d4 e6 2. e4.
        if any(board[square] == ord("p" if white else "P") for square in beside):
            board[_EN_PASSANT] = ord(move[0])
    elif move[0] != move[2] and board[target] == _EMPTY:
        board[target + (-8 if white else 8)] = _EMPTY
    if len(move) == 5:
        return ord(move[4].upper() if white else move[4])
    return board[origin]


@cache
def _parsed(move: str) -> tuple[int, int, tuple[int, ...]]:
    origin, target = ("abcdefgh".index(move[at]) + 8 * (int(move[at + 1]) - 1) for at in (0, 2))
    return origin, target, _RIGHTS_ON.get(origin, ()) + _RIGHTS_ON.get(target, ())

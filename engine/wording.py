"""Moves, pieces, material and time in a club player's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

import chess

from engine.material import Haul

_NUMBERS = ("no", "a", "two", "three", "four", "five", "six", "seven", "eight")
_STANDINGS = (
    (80, "winning for you"),
    (60, "better for you"),
    (42, "about level"),
    (33, "a little worse for you"),
    (22, "clearly worse for you"),
    (0, "much worse for you"),
)


def notation(board: chess.Board, *moves: chess.Move) -> str:
    """Numbered moves: 12...Nxe5 13.Qh5+ g6."""
    board = board.copy(stack=False)
    words: list[str] = []
    for move in moves:
        if board.turn == chess.WHITE:
            number = f"{board.fullmove_number}."
        else:
            number = "" if words else f"{board.fullmove_number}..."
        words.append(number + board.san_and_push(move))
    return " ".join(words)


def piece_name(board: chess.Board, square: chess.Square) -> str:
    piece = board.piece_type_at(square)
    assert piece, f"nothing stands on {chess.square_name(square)}"
    return chess.piece_name(piece)


def piece_on(board: chess.Board, square: chess.Square) -> str:
    """knight on e5"""
    return f"{piece_name(board, square)} on {chess.square_name(square)}"


def listed(items: Sequence[str]) -> str:
    return items[0] if len(items) == 1 else f"{', '.join(items[:-1])} and {items[-1]}"


def pieces(kinds: Iterable[chess.PieceType]) -> str:
    """a rook and two pawns"""
    counts = Counter(kinds).items()
    return listed([f"{_NUMBERS[n]} {chess.piece_name(kind)}{'s' * (n > 1)}" for kind, n in counts])


def winning(haul: Haul) -> str:
    """wins a rook for a bishop"""
    return _account(haul, "wins", "promotes a pawn")


def losing(haul: Haul) -> str:
    """you have lost a rook for a bishop"""
    return _account(haul, "you have lost", "your opponent has promoted a pawn")


def _account(haul: Haul, verb: str, promotion: str) -> str:
    if not haul.taken:
        return promotion + (f" at the cost of {pieces(haul.given)}" if haul.given else "")
    price = f" for {pieces(haul.given)}" if haul.given else ""
    return f"{verb} {pieces(haul.taken)}{price}" + (f" and {promotion}" if haul.promotes else "")


def standing(chance: float) -> str:
    """How a position stands, without ever calling it hopeless: beginners come back from anything."""
    return next(words for least, words in _STANDINGS if chance >= least)


def duration(seconds: float) -> str:
    if seconds < 1:
        return "under a second"
    whole = round(seconds)
    if whole < 120:
        return f"{whole} second{'s' * (whole > 1)}"
    return f"{round(whole / 60)} minutes"

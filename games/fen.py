"""Reading a position in FEN, in the forms in which people paste one."""

import re
from urllib.parse import unquote_plus

import chess

from translations import _

LAST_MOVE_NUMBER = 999
LONGEST_FEN = 250
"""The most characters that a field for a FEN takes, with room for an address around it."""

_ADDRESS = re.compile(r"\S*?(?:/(?:analysis|editor)/(?:standard/|fromPosition/)?|[?&]fen=)([^?&#]*)")
_SHAPE = re.compile(r"\w+(?:/\w+){5,8}(?: [\w-]+){0,5}")


class UnreadableFen(ValueError):
    """The text is not FEN."""


class ImpossibleFen(ValueError):
    """The text is FEN, of a position that no game can reach."""


def read_fen(text: str, *, diagrams: bool = False) -> chess.Board:
    """The position in a FEN, a FEN tag or an analysis board's address. `diagrams` lets kings be missing.

    Editors leave the castling and en passant fields at their defaults, so impossible rights are dropped.
    """
    try:
        board = chess.Board(bare_fen(text))
    except ValueError:
        raise UnreadableFen(_("That is not a position in FEN.")) from None
    board.castling_rights = board.clean_castling_rights()
    if board.status() & chess.STATUS_INVALID_EP_SQUARE:
        board.ep_square = None
    if board.promoted or not (board.is_valid() or (diagrams and is_diagram(board))):
        raise ImpossibleFen(_("That position cannot arise in a game."))
    board.halfmove_clock = min(board.halfmove_clock, LAST_MOVE_NUMBER)
    board.fullmove_number = min(board.fullmove_number, LAST_MOVE_NUMBER)
    return board


def looks_like_fen(text: str) -> bool:
    """Whether the text was meant as one position, even if it has a fault."""
    return bool(_SHAPE.fullmatch(bare_fen(text)))


def is_diagram(board: chess.Board) -> bool:
    """Whether a king is missing, so that the position can be shown but not given to an engine."""
    return not all(board.kings & side for side in board.occupied_co)


def bare_fen(text: str) -> str:
    """The FEN alone, with single spaces between its fields."""
    fen = text.strip().removeprefix("[FEN").strip(' "[]“”\ufeff')
    if address := _ADDRESS.match(fen):
        fen = unquote_plus(address[1])
    return " ".join(fen.replace("_", " ").split())

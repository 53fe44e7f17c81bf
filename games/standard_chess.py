"""Which games are standard chess, and which set-up positions an engine may be given."""

import re

import chess

from games.fen import ImpossibleFen, UnreadableFen, bare_fen, read_fen
from games.skip_reasons import reason
from games.text import clean

_STANDARD = {"", "?", "standard", "chess", "normal", "classical", "fromposition", "setup", "oddschess"}
_NAMES = {
    "chess960": "Chess960",
    "fischerandom": "Chess960",
    "fischerrandom": "Chess960",
    "kingofthehill": "King of the Hill",
    "racingkings": "Racing Kings",
    "threecheck": "Three-check",
}
_FULL_SET = {chess.QUEEN: 1, chess.ROOK: 2, chess.BISHOP: 2, chess.KNIGHT: 2}


class NotStandard(ValueError):
    """A game is not standard chess. The message is the sentence that says why it is skipped."""


def check_variant(name: str) -> None:
    if name in ("", "Standard"):
        return
    key = re.sub(r"[\s_-]", "", name).lower()
    if key not in _STANDARD:
        variant = _NAMES.get(key) or clean(name, 40).capitalize()
        raise NotStandard(reason("variant", variant=variant))


def start_position(fen: str) -> str:
    """The FEN in standard form; empty for the usual start."""
    if not fen:
        return ""
    try:
        board = read_fen(fen)
    except UnreadableFen:
        raise NotStandard(reason("unreadable_fen")) from None
    except ImpossibleFen:
        raise NotStandard(reason("impossible_fen")) from None
    if _is_shuffled(fen):
        check_variant("chess960")
    if any(_too_many_pieces(board, side) for side in chess.COLORS):
        raise NotStandard(reason("impossible_fen"))
    board.halfmove_clock = min(board.halfmove_clock, 99)
    return "" if board.fen() == chess.STARTING_FEN else board.fen()


def white_starts(start_fen: str) -> bool:
    return " b " not in start_fen


def _is_shuffled(fen: str) -> bool:
    """Whether it is a start of Chess960, with rights to castle that standard chess does not give."""
    board = chess.Board(bare_fen(fen))
    stale = board.castling_rights != board.clean_castling_rights()
    return stale and chess.Board(bare_fen(fen), chess960=True).chess960_pos(ignore_turn=True) is not None


def _too_many_pieces(board: chess.Board, side: chess.Color) -> bool:
    promoted = sum(max(0, len(board.pieces(piece, side)) - count) for piece, count in _FULL_SET.items())
    return promoted + len(board.pieces(chess.PAWN, side)) > 8

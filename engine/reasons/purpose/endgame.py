"""What a move achieves once few pieces are left: an active king, and passed pawns held back."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_of
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.reasons.structure import (
    distance_from_centre,
    file_mask,
    has_opposition,
    is_passed,
    pawns_of,
    piece_count,
    rank_of,
    ranks_ahead,
)
from translations import gettext_noop

OPPOSITION = template("purpose.opposition", gettext_noop("takes the opposition"))
KING_UP = template("purpose.king_up", gettext_noop("brings your king into play"))
KING_TO_PAWN = template("purpose.king_to_pawn", gettext_noop("brings your king nearer the pawn on {pawn}"))
BEHIND = template("purpose.behind", gettext_noop("puts your rook behind the passed pawn on {pawn}"))
RESTRAINS = template("purpose.restrains", gettext_noop("holds back the passed pawn on {pawn}"))


def find(good: GoodMove) -> Iterator[Aim]:
    board = good.board
    passers = [one for one in chess.scan_forward(pawns_of(board, not good.side)) if is_passed(board, one)]
    if good.piece == chess.KING and not board.is_castling(good.move) and not good.takes:
        yield from _king(good, passers)
    for pawn in passers if good.is_safe and not good.takes else ():
        rank, name = rank_of(pawn, not good.side), chess.square_name(pawn)
        path = file_mask(pawn) & ranks_ahead(pawn, not good.side)
        now = (good.result.attacks_mask(good.square) | chess.BB_SQUARES[good.square]) & path
        was = (board.attacks_mask(good.move.from_square) | chess.BB_SQUARES[good.move.from_square]) & path
        from_behind = file_mask(pawn) & ~path & chess.BB_SQUARES[good.square]
        if good.piece == chess.ROOK and from_behind and pawn in good.result.attacks(good.square):
            yield Aim("passed_pawn", 0.15 * rank, BEHIND(pawn=name))
        elif rank >= 5 and now and not was:
            yield Aim("passed_pawn", 0.13 * rank, RESTRAINS(pawn=name))


def _king(good: GoodMove, passers: list[chess.Square]) -> Iterator[Aim]:
    board, start = good.board, king_of(good.board, good.side)
    if not piece_count(board) and has_opposition(good.result):
        yield Aim("opposition", 1, OPPOSITION())
    if piece_count(board) > 8 or (board.queens and (board.is_check() or piece_count(board) > 4)):
        return
    for pawn in passers if piece_count(board) <= 4 else ():
        if chess.square_distance(good.square, pawn) < chess.square_distance(start, pawn):
            yield Aim("king_activity", 0.55, KING_TO_PAWN(pawn=chess.square_name(pawn)))
    if good.rank > rank_of(start, good.side) or distance_from_centre(good.square) < distance_from_centre(
        start
    ):
        yield Aim("king_activity", 0.5, KING_UP())

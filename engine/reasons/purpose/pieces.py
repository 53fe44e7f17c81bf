"""What a piece move achieves: a better post, an open line, or a trade."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.phrases import template
from engine.reasons.attacks import safe_squares
from engine.reasons.ideas.development import LAST_MOVE
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.reasons.structure import file_mask, file_name, is_hole, pawns_of, rank_of, undeveloped
from engine.reasons.terms import piece_name, piece_on
from translations import gettext_noop

LONG_DIAGONAL = 5
"""Squares."""
TRADES = template("purpose.trades", gettext_noop("trades off the {piece}"))
OFFERS = template("purpose.offers", gettext_noop("offers to trade off the {piece}"))
OUTPOST = template("purpose.outpost", gettext_noop("plants your knight on the outpost at {square}"))
ADVANCED_POST = template("purpose.advanced_post", gettext_noop("gives your knight a strong post on {square}"))
CENTRALISES = template("purpose.centralises", gettext_noop("brings your knight to the centre, on {square}"))
SEVENTH = template("purpose.seventh", gettext_noop("gets your {piece} to the seventh rank"))
OPEN_FILE = template("purpose.open_file", gettext_noop("puts your {piece} on the open {file}-file"))
HALF_OPEN_FILE = template(
    "purpose.half_open_file", gettext_noop("puts your {piece} on the half-open {file}-file")
)
DIAGONAL = template("purpose.diagonal", gettext_noop("puts your {piece} on an open diagonal"))
DEVELOPS = template("purpose.develops", gettext_noop("develops your {piece}"))
ACTIVATES = template("purpose.activates", gettext_noop("gives your {piece} more scope"))


def find(good: GoodMove) -> Iterator[Aim]:
    if good.piece in (chess.PAWN, chess.KING):
        return
    trades = list(_trade(good))
    yield from trades
    if good.is_safe and not (trades and good.takes):
        yield from _post(good)
        yield from () if good.takes or trades else _line(good)
    if good.is_safe and not good.takes:
        piece, start = piece_name(good.result, good.square), good.move.from_square
        if start in undeveloped(good.board, good.side) and good.board.fullmove_number <= LAST_MOVE:
            yield Aim("development", 0.6, DEVELOPS(piece=piece))
        elif safe_squares(good.result, good.square) >= safe_squares(good.board, start) + 2:
            yield Aim("piece_activity", 0.3, ACTIVATES(piece=piece))


def _trade(good: GoodMove) -> Iterator[Aim]:
    board, result, square = good.board, good.result, good.square
    value, takers = value_at(result, square), result.attackers(result.turn, square)
    if good.takes:
        if takers and value_at(board, square) == value:
            yield Aim("simplification", 0.6 + 0.35 * (value > 5), TRADES(piece=piece_on(board, square)))
        return
    for taker in takers if good.is_safe else ():
        if value_at(result, taker) == value and taker in result.attacks(square):
            yield Aim("simplification", 0.6 + 0.35 * (value > 5), OFFERS(piece=piece_on(board, taker)))
            return


def _post(good: GoodMove) -> Iterator[Aim]:
    result, square, name = good.result, good.square, chess.square_name(good.square)
    if good.piece == chess.KNIGHT and good.rank in (4, 5, 6) and not good.takes:
        if is_hole(result, square, result.turn):
            yield Aim("outpost", 0.3 + 0.08 * good.rank, OUTPOST(square=name))
        elif good.rank > 4 and result.attackers_mask(good.side, square) & result.pawns:
            yield Aim("outpost", 0.45, ADVANCED_POST(square=name))
        elif chess.BB_CENTER & chess.BB_SQUARES[square]:
            yield Aim("outpost", 0.38, CENTRALISES(square=name))
    if good.piece in (chess.ROOK, chess.QUEEN) and good.rank == 7 != rank_of(
        good.move.from_square, good.side
    ):
        yield Aim(
            "seventh_rank",
            0.75 if good.piece == chess.ROOK else 0.5,
            SEVENTH(piece=piece_name(result, square)),
        )


def _line(good: GoodMove) -> Iterator[Aim]:
    result, square, start = good.result, good.square, good.move.from_square
    piece, file = piece_name(result, square), file_mask(square)
    if good.piece in (chess.ROOK, chess.QUEEN) and file != file_mask(start) and good.rank < 5:
        if not result.pawns & file:
            yield Aim("open_line", 0.52, OPEN_FILE(piece=piece, file=file_name(square)))
        elif good.piece == chess.ROOK and not pawns_of(result, good.side) & file:
            yield Aim("open_line", 0.4, HALF_OPEN_FILE(piece=piece, file=file_name(square)))
    if good.piece == chess.BISHOP:
        new = result.attacks_mask(square) & ~chess.ray(start, square) & ~result.occupied_co[good.side]
        if new.bit_count() >= LONG_DIAGONAL:
            yield Aim("open_line", 0.38, DIAGONAL(piece=piece))

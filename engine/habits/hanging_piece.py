"""The move put or left a piece where it is simply taken."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, VALUE, after, captured, exchange_gain, value_at
from engine.phrases import Phrase, template
from engine.reasons.terms import (
    material,
    piece_name,
    piece_on,
)
from translations import gettext_noop

KEY = "hanging_piece"
OUTRIGHT = 5
"""Pawns. A capture that loses this much was no trade: the player did not see the recapture."""

HUNG = template("hanging_piece.taken", gettext_noop("{played} {how}."))
GUARDED = template(
    "hanging_piece.guarded", gettext_noop("{played} took {took}, but the {taker} simply takes your {own}.")
)
PUT = template("hanging_piece.put", gettext_noop("put your {piece}, where the {taker} can take it"))
LEFT = template("hanging_piece.left", gettext_noop("left your {piece} to be taken by the {taker}"))
EN_PASSANT = template("hanging_piece.en_passant", gettext_noop("let the {taker} take your pawn en passant"))
OPENED = template("hanging_piece.opened", gettext_noop("opened the way for the {taker} to take your {piece}"))
UNGUARDED = template(
    "hanging_piece.guard_left",
    gettext_noop("took your {own} away from guarding the {piece}, so the {taker} can take it"),
)
CUT_OFF = template(
    "hanging_piece.guard_cut_off",
    gettext_noop("cut your {guard} off from the {piece}, so the {taker} can take it"),
)


def find(evidence: Evidence) -> Tag | None:
    if evidence.mate or evidence.loss is None:
        return None
    # The engine often slips in a check or a trade before it takes what is hanging.
    first = evidence.punishment[0]
    forcing = (
        evidence.result.is_check() or evidence.result.is_capture(first) or evidence.result.gives_check(first)
    )
    for capture in evidence.punishment[: 3 if forcing else 1 : 2]:
        if _hangs(evidence, capture):
            return _tag(evidence, capture)
    return None


def find_lesser(evidence: Evidence) -> Tag | None:
    """A piece that is taken while the player takes something else, or a pawn."""
    capture = evidence.taken_piece or evidence.dropped_pawn
    if capture is None or evidence.could_already_take(capture) or evidence.board.is_capture(evidence.move):
        return None
    return _tag(evidence, capture)


def _tag(evidence: Evidence, capture: chess.Move) -> Tag:
    result, square = evidence.result, capture.to_square
    if square == evidence.move.to_square and evidence.board.piece_at(square):
        sentence = GUARDED(
            played=evidence.played,
            took=material(pieces=(evidence.board.piece_type_at(square) or chess.PAWN,)),
            taker=piece_on(result, capture.from_square),
            own=piece_name(result, square),
        )
        return evidence.tag(KEY, sentence, square, capture.from_square, pattern="hangingPiece")
    phrases = (HUNG(played=evidence.played, how=_how(evidence, capture)), *evidence.bill_beyond(capture))
    pattern = "hanging_pawn" if captured(result, capture) == chess.PAWN else "hangingPiece"
    return evidence.tag(KEY, phrases, square, capture.from_square, pattern=pattern)


def _hangs(evidence: Evidence, capture: chess.Move) -> bool:
    square, board = capture.to_square, evidence.result
    if not board.is_legal(capture) or board.piece_type_at(square) in (chess.PAWN, None):
        return False
    largest = VALUE[max(evidence.loss.taken, default=chess.PAWN)] if evidence.loss else 0
    if largest < value_at(board, square):
        return False  # The player gets as big a piece back, so the loss lies elsewhere.
    if largest > value_at(board, square) and _uncovers_more(board, capture):
        return False
    took = value_at(evidence.board, square) if square == evidence.move.to_square else 0
    if took and value_at(board, square) - took < (OUTRIGHT if took > 1 else OUTRIGHT - 1):
        return False  # A trade or a sacrifice: the player knew that the piece would be taken.
    return exchange_gain(board, capture) - took >= SERIOUS


def _uncovers_more(board: chess.Board, capture: chess.Move) -> bool:
    """Whether a capture is a discovered attack on a larger piece, which is then the real loss."""
    result = after(board, capture)
    return any(
        chess.between(attacker, target) & chess.BB_SQUARES[capture.from_square]
        for target in chess.scan_forward(result.occupied_co[result.turn])
        if value_at(result, target) > value_at(board, capture.to_square)
        for attacker in result.attackers(board.turn, target)
        if attacker != capture.to_square
    )


def _how(evidence: Evidence, capture: chess.Move) -> Phrase:
    square, left = capture.to_square, evidence.move.from_square
    if evidence.result.is_en_passant(capture):
        return EN_PASSANT(taker=piece_on(evidence.result, capture.from_square))
    taker, piece = piece_on(evidence.result, capture.from_square), piece_on(evidence.result, square)
    if square == evidence.move.to_square:
        return PUT(piece=piece, taker=taker)
    left_to_be_taken = LEFT(piece=piece, taker=taker)
    if chess.between(capture.from_square, square) & chess.BB_SQUARES[left]:
        return OPENED(taker=taker, piece=piece)
    if value_at(evidence.result, capture.from_square) < value_at(evidence.result, square):
        return left_to_be_taken  # No guard would have made up for it.
    if square in evidence.board.attacks(left) and square not in evidence.result.attacks(
        evidence.move.to_square
    ):
        return UNGUARDED(own=piece_name(evidence.board, left), piece=piece, taker=taker)
    for guard in evidence.board.attackers(evidence.board.turn, square):
        if guard != left and chess.between(guard, square) & chess.BB_SQUARES[evidence.move.to_square]:
            return CUT_OFF(guard=piece_on(evidence.board, guard), piece=piece, taker=taker)
    return left_to_be_taken


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Keeping pieces safe"),
    summary=gettext_noop("Your own move puts or leaves a piece or a pawn where it can simply be taken."),
    advice=gettext_noop(
        "Before you let go of a piece, check two things: what attacks the square it lands on, "
        "and what it was guarding."
    ),
    gist=gettext_noop("left material to be taken"),
    role=Role.CAUSE,
    rank=2,
    in_move=find,
    last_resort=find_lesser,
)

"""The move put or left a piece where it is simply taken."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import SERIOUS, VALUE, after, best_capture_gain, value_at
from engine.phrases import Phrase, template
from engine.reasons.terms import (
    piece_name,
    piece_on,
)
from translations import gettext_noop

KEY = "hanging_piece"
QUICK_MATE = 5
"""Plies."""

HUNG = template("hanging_piece.hung", gettext_noop("{played} {how}: {cost}."))
PUT = template("hanging_piece.put", gettext_noop("put your {piece}, where the {taker} can take it"))
LEFT = template("hanging_piece.left", gettext_noop("left your {piece} to be taken by the {taker}"))
OPENED = template("hanging_piece.opened", gettext_noop("opened the way from the {taker} to your {piece}"))
UNGUARDED = template(
    "hanging_piece.unguarded", gettext_noop("took your {own} away from guarding the {piece}")
)
CUT_OFF = template("hanging_piece.cut_off", gettext_noop("cut your {guard} off from guarding the {piece}"))


def find(evidence: Evidence) -> Tag | None:
    # A longer mate that starts by taking a piece is only what being that piece down leads to.
    if 0 < len(evidence.mate) <= QUICK_MATE or evidence.loss is None:
        return None
    # The engine often slips in a check or a trade before it takes what is hanging.
    first = evidence.punishment[0]
    forcing = (
        evidence.result.is_check() or evidence.result.is_capture(first) or evidence.result.gives_check(first)
    )
    for capture in evidence.punishment[: 3 if forcing and not evidence.mate else 1 : 2]:
        if _hangs(evidence, capture):
            sentence = HUNG(played=evidence.played, how=_how(evidence, capture), cost=evidence.material_cost)
            return evidence.tag(KEY, sentence, capture.to_square, capture.from_square, pattern="hangingPiece")
    return None


def find_pawn(evidence: Evidence) -> Tag | None:
    capture = evidence.dropped_pawn
    if capture is None or evidence.board.is_check() or evidence.could_already_take(capture):
        return None
    sentence = HUNG(played=evidence.played, how=_how(evidence, capture), cost=evidence.sequel)
    return evidence.tag(KEY, sentence, capture.to_square, capture.from_square, pattern="hanging_pawn")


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
    if took > 1 or (took and value_at(board, square) < 5):
        return False  # A trade or a sacrifice: the player knew that the piece would be taken.
    return best_capture_gain(board, square) - took >= SERIOUS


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
        return UNGUARDED(own=piece_name(evidence.board, left), piece=piece)
    for guard in evidence.board.attackers(evidence.board.turn, square):
        if guard != left and chess.between(guard, square) & chess.BB_SQUARES[evidence.move.to_square]:
            return CUT_OFF(guard=piece_on(evidence.board, guard), piece=piece)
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
    last_resort=find_pawn,
)

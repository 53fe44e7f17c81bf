"""The move began or accepted an exchange that lost the game."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import VALUE, after, captured, exchange_gain, material_gain
from engine.phrases import Phrase, template
from engine.reasons.attacks import is_sacrifice
from engine.reasons.motifs.combination import Combination
from engine.reasons.terms import (
    kind,
    losing,
    piece_on,
    standing,
)
from engine.wording import notation
from translations import gettext_noop

KEY = "bad_trade"

KNIGHTS = template("bad_trade.knights", gettext_noop("knights"))
BISHOPS = template("bad_trade.bishops", gettext_noop("bishops"))
ROOKS = template("bad_trade.rooks", gettext_noop("rooks"))
QUEENS = template("bad_trade.queens", gettext_noop("queens"))
COSTLY = template(
    "bad_trade.taken_back", gettext_noop("{played} does not add up: the {taker} takes back, and {loss}.")
)
PAIR = template("bad_trade.price_of_the_pair", gettext_noop("It also gives up the bishop pair."))
TRADED = template("bad_trade.traded", gettext_noop("traded"))
OFFERED = template("bad_trade.offered", gettext_noop("offered to trade"))
UNLIKE = template("bad_trade.unlike", gettext_noop("your {own} for a {other}"))
MISTIMED = template(
    "bad_trade.mistimed", gettext_noop("{played} {verb} {deal} at the wrong moment: {aftermath}.")
)
PAWN_ENDING = template("bad_trade.pawn_ending", gettext_noop("pawn ending"))
POSITION = template("bad_trade.position", gettext_noop("position"))
OUTCOME = template("bad_trade.outcome", gettext_noop("the {kind} after {line} is {standing}"))
UNWISE = template("bad_trade.unwise", gettext_noop("{played} {verb} {deal}, and {outcome}."))
UNSOUND = template(
    "bad_trade.unsound", gettext_noop("{played} was a sacrifice that does not work: {sequel}.")
)

_PAIRS = {
    chess.KNIGHT: KNIGHTS(),
    chess.BISHOP: BISHOPS(),
    chess.ROOK: ROOKS(),
    chess.QUEEN: QUEENS(),
}


def find(evidence: Evidence) -> Tag | None:
    square, replies = evidence.move.to_square, evidence.refutation.moves
    if evidence.mate or not replies or replies[0].to_square != square:
        return None
    sentence = _costly_exchange(evidence) if evidence.has_short_tactic else _unwise_trade(evidence)
    return evidence.tag(KEY, sentence, square, pattern=KEY) if sentence else None


def find_sacrifice(evidence: Evidence) -> Tag | None:
    """The piece that captured is taken, and what it bought is not enough."""
    square = evidence.move.to_square
    if evidence.mate or not evidence.board.is_capture(evidence.move):
        return None
    if sentence := _two_pieces_for_one(evidence):
        return evidence.tag(KEY, sentence, square, pattern=KEY, plies=3)
    step = Combination.of(evidence.result, evidence.refutation.moves).takes(square, -1)
    if step is None or step > 2 or not is_sacrifice(evidence.board, evidence.move):
        return None
    return evidence.tag(KEY, UNSOUND(played=evidence.played, sequel=evidence.sequel), square, pattern=KEY)


def _two_pieces_for_one(evidence: Evidence) -> Phrase | None:
    """Two pieces go for a rook and a pawn, which is even only by the count."""
    replies = evidence.refutation.moves[:3]
    count = material_gain(evidence.board, (evidence.move, *replies), evidence.result.turn, 0)
    if count is None or len(count.taken) != 2 or count.given != (chess.ROOK, chess.PAWN):
        return None
    taker = piece_on(evidence.result, replies[0].from_square)
    on_one_square = all(one.to_square == evidence.move.to_square for one in replies)
    return COSTLY(played=evidence.played, taker=taker, loss=losing(count)) if on_one_square else None


def _costly_exchange(evidence: Evidence) -> tuple[Phrase, ...] | None:
    if not evidence.board.is_capture(evidence.move) or evidence.loss is None or evidence.loss.plies > 6:
        return None
    line = Combination.of(evidence.result, evidence.punishment)
    unbroken = all(board.is_capture(move) for board, move in zip(line.boards, line.moves, strict=False))
    if not unbroken and exchange_gain(evidence.board, evidence.move) >= 0:
        return None  # The exchange was fair, and the loss comes after it.
    taker = piece_on(evidence.result, line.moves[0].from_square)
    return (COSTLY(played=evidence.played, taker=taker, loss=losing(evidence.shortest(evidence.loss))),)


def _unwise_trade(evidence: Evidence) -> tuple[Phrase, ...] | None:
    """Pieces of equal value come off, and the best move would have kept them on."""
    square, replies = evidence.move.to_square, evidence.refutation.moves
    given, taken = evidence.result.piece_type_at(square), captured(evidence.board, evidence.move)
    verb, swap = TRADED(), replies[:1]
    if taken is None and len(replies) > 1 and replies[1].to_square == square:
        verb, swap = OFFERED(), replies[:2]
        taken = evidence.result.piece_type_at(replies[0].from_square)
    if not given or not taken or given == chess.PAWN or VALUE[given] != VALUE[taken]:
        return None
    if evidence.best.moves[0].to_square == square:
        return None
    own, other = kind(piece=given), kind(piece=taken)
    deal = _PAIRS[given] if given == taken else UNLIKE(own=own, other=other)
    if evidence.any_loss:
        return (MISTIMED(played=evidence.played, verb=verb, deal=deal, aftermath=evidence.sequel),)
    left = after(evidence.result, *swap)
    remains = PAWN_ENDING() if left.occupied == left.kings | left.pawns else POSITION()
    outcome = OUTCOME(
        kind=remains, line=notation(evidence.result, *swap), standing=standing(chance=evidence.win_after)
    )
    bishops = [
        len(left.pieces(chess.BISHOP, side)) for side in (evidence.board.turn, not evidence.board.turn)
    ]
    pair = (PAIR(),) if (given, taken, bishops) == (chess.BISHOP, chess.KNIGHT, [1, 2]) else ()
    return UNWISE(played=evidence.played, verb=verb, deal=deal, outcome=outcome), *pair


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Choosing trades"),
    summary=gettext_noop("You start or accept an exchange that leaves you worse off."),
    advice=gettext_noop(
        "Before you capture, play out every recapture in your head. "
        "Take only if you like the position that is left."
    ),
    gist=gettext_noop("went into a bad exchange"),
    owns_idea=lambda _scene, reason: reason.idea == "simplification",
    last_resort=find_sacrifice,
    in_kind=find,
    role=Role.CAUSE,
    rank=7,
    in_move=lambda evidence: find(evidence) if evidence.has_short_tactic else None,
)

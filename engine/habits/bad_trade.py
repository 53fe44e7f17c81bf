"""The move began or accepted an exchange that lost the game."""

import chess

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.material import VALUE, after, captured
from engine.pieces.wording import price_of, price_of_the_pair
from engine.wording import kind_name, notation, standing
from translations import _

KEY = "bad_trade"
_PAIRS = {
    chess.KNIGHT: _("knights"),
    chess.BISHOP: _("bishops"),
    chess.ROOK: _("rooks"),
    chess.QUEEN: _("queens"),
}


def find(scene: Evidence) -> Tag | None:
    square, replies = scene.move.to_square, scene.refutation.moves
    if scene.mate or not replies or replies[0].to_square != square:
        return None
    sentence = _costly_exchange(scene) if scene.has_short_tactic else _unwise_trade(scene)
    return scene.tag(KEY, sentence, square) if sentence else None


def _costly_exchange(scene: Evidence) -> str | None:
    square = scene.move.to_square
    if not scene.board.is_capture(scene.move) or scene.loss is None or scene.loss.plies > 6:
        return None
    where = chess.square_name(square)
    sentence = _("{played} went into an exchange on {where} that does not add up: {consequence}.").format(
        played=scene.played, where=where, consequence=scene.consequence
    )
    return sentence + price_of(scene.loss)


def _unwise_trade(scene: Evidence) -> str | None:
    """Pieces of equal value come off, and the best move would have kept them on."""
    square, replies = scene.move.to_square, scene.refutation.moves
    given, taken = scene.result.piece_type_at(square), captured(scene.board, scene.move)
    verb, swap = _("traded"), replies[:1]
    if taken is None and len(replies) > 1 and replies[1].to_square == square:
        verb, swap = _("offered to trade"), replies[:2]
        taken = scene.result.piece_type_at(replies[0].from_square)
    if not given or not taken or given == chess.PAWN or VALUE[given] != VALUE[taken]:
        return None
    if scene.best.moves[0].to_square == square:
        return None
    own, other = kind_name(given), kind_name(taken)
    deal = _PAIRS[given] if given == taken else _("your {own} for a {other}").format(own=own, other=other)
    if scene.any_loss:
        return _("{played} {verb} {deal} at the wrong moment: {aftermath}.").format(
            played=scene.played, verb=verb, deal=deal, aftermath=scene.aftermath
        )
    left = after(scene.result, *swap)
    kind = _("pawn ending") if left.occupied == left.kings | left.pawns else _("position")
    outcome = _("the {kind} after {line} is {standing}").format(
        kind=kind, line=notation(scene.result, *swap), standing=standing(scene.win_after)
    )
    bishops = [len(left.pieces(chess.BISHOP, side)) for side in (scene.board.turn, not scene.board.turn)]
    pair = price_of_the_pair() if (given, taken, bishops) == (chess.BISHOP, chess.KNIGHT, [1, 2]) else ""
    return _("{played} {verb} {deal}, and {outcome}.{pair} {alternative}").format(
        played=scene.played, verb=verb, deal=deal, outcome=outcome, pair=pair, alternative=scene.alternative
    )


HABIT = Habit(
    key=KEY,
    title=_("Choosing trades"),
    summary=_("You start or accept an exchange that leaves you worse off."),
    advice=_(
        "Before you capture, play out every recapture in your head. "
        "Take only if you like the position that is left."
    ),
    role=Role.CAUSE,
    rank=7,
    in_move=find,
)

"""What a pawn move achieves."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.undermining import undermined
from engine.reasons.purpose.aim import Aim, GoodMove
from engine.reasons.structure import file_name, is_passed, pawns_of
from engine.reasons.terms import piece_on
from translations import gettext_noop

PROMOTES = template("purpose.promotes", gettext_noop("promotes the pawn"))
PUSHES_PASSER = template("purpose.pushes_passer", gettext_noop("pushes your passed pawn"))
MAKES_PASSER = template("purpose.makes_passer", gettext_noop("makes a passed pawn"))
UNDERMINES = template("purpose.undermines", gettext_noop("undermines the {held} by striking at {base}"))
BREAKS = template("purpose.breaks", gettext_noop("challenges the pawn on {base}"))
CENTRE = template("purpose.centre", gettext_noop("takes space in the centre"))
FIRMS_UP = template("purpose.firms_up", gettext_noop("firms up your centre"))
KINGSIDE = template("purpose.kingside", gettext_noop("gains space on the kingside"))
QUEENSIDE = template("purpose.queenside", gettext_noop("gains space on the queenside"))


def find(good: GoodMove) -> Iterator[Aim]:
    if good.piece != chess.PAWN:
        return
    result = good.result
    if good.move.promotion:
        yield Aim("passed_pawn", 6, PROMOTES())
        return
    if is_passed(result, good.square) and good.is_safe:
        words = PUSHES_PASSER if is_passed(good.board, good.move.from_square) else MAKES_PASSER
        yield Aim("passed_pawn", 0.2 + 0.12 * good.rank, words())
    if good.takes or result.has_legal_en_passant():
        return
    for base, held in undermined(result, good.square):
        yield Aim("undermining", 0.7, UNDERMINES(base=chess.square_name(base), held=piece_on(result, held)))
        return
    if lever := result.attacks_mask(good.square) & pawns_of(result, result.turn):
        yield Aim("pawn_advance", 0.55, BREAKS(base=chess.square_name(chess.lsb(lever))))
    elif good.rank < 4:
        if file_name(good.square) in "de":
            yield Aim("pawn_advance", 0.4, FIRMS_UP())
    else:
        wing = (
            CENTRE
            if file_name(good.square) in "de"
            else QUEENSIDE
            if file_name(good.square) < "d"
            else KINGSIDE
        )
        yield Aim("pawn_advance", 0.4, wing())

"""What a trade costs at the values measured in club games."""

from collections.abc import Iterable

import chess

from engine.material import MaterialGain
from engine.pieces.table import shipped_values
from engine.wording import listed, pieces
from translations import _, ngettext

NOTICEABLE = 0.2
"""Pawns."""


def price_of(loss: MaterialGain) -> str:
    """A sentence on an uneven exchange; empty if nothing came back, or if the count does not explain it."""
    if loss.promotes or not loss.taken or not loss.given:
        return ""
    lost, won = _worth(loss.taken), _worth(loss.given)
    if lost - won < NOTICEABLE or max(loss.taken) == chess.PAWN:
        return ""
    worth = ngettext(
        "{pieces} is worth {lost:.1f} pawns", "{pieces} are worth {lost:.1f} pawns", len(loss.taken)
    )
    prices = [worth.format(pieces=pieces(loss.taken), lost=lost)]
    if max(loss.given) != chess.PAWN:
        prices.append(f"{pieces(loss.given)} {won:.1f}")
    return " " + _("In club games {prices}, so that costs {cost:.1f}.").format(
        prices=listed(prices), cost=lost - won
    )


def price_of_the_pair() -> str:
    worth = next(each.worth for each in shipped_values().imbalances if each.key == "bishop_pair")
    if worth is None or worth.value < NOTICEABLE:
        return ""
    return " " + _(
        "It also gives up the bishop pair, which is worth {value:.1f} of a pawn in real games."
    ).format(value=worth.value)


def _worth(kinds: Iterable[chess.PieceType]) -> float:
    values = (shipped_values().club.values[chess.piece_name(kind)] for kind in kinds)
    return sum(round(estimate.value, 1) for estimate in values if estimate)

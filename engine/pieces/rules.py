"""Rules for trades. Each is given only where the results at that rating bear it out."""

import math
from dataclasses import dataclass

from engine.pieces.table import Outcome, Trades
from translations import _, gettext_noop

CLOSE = 0.04
"""A score whose whole interval lies this near a half is level."""


@dataclass(frozen=True)
class Rule:
    key: str
    rule: str
    evidence: str


@dataclass(frozen=True)
class _Choice:
    key: str
    side: str
    above: str
    below: str
    level: str = ""


_CHOICES = (
    _Choice(
        "minors_for_rook_and_pawn",
        gettext_noop("two minor pieces against a rook and a pawn"),
        gettext_noop("A bishop and a knight are worth more than a rook and a pawn."),
        gettext_noop("A rook and a pawn are a good price for two minor pieces."),
    ),
    _Choice(
        "piece_for_two_pawns",
        gettext_noop("a piece against two pawns"),
        gettext_noop("Two pawns are not enough for a piece, as a rule."),
        gettext_noop("Two pawns are a fair price for a piece."),
    ),
    _Choice(
        "exchange_for_a_pawn",
        gettext_noop("a rook against a minor piece and a pawn"),
        gettext_noop("A rook is worth more than a bishop or a knight and a pawn."),
        gettext_noop("A bishop or a knight and a pawn are worth more than a rook."),
        gettext_noop("A minor piece and a pawn are a fair price for a rook."),
    ),
    _Choice(
        "bishop_pair",
        gettext_noop("the bishop pair and level material"),
        gettext_noop("The two bishops are worth keeping."),
        gettext_noop("Giving a bishop for a knight does no harm."),
        gettext_noop("The bishop pair matters little."),
    ),
    _Choice(
        "queen_for_two_rooks",
        gettext_noop("a queen against two rooks"),
        gettext_noop("A queen is worth more than two rooks."),
        gettext_noop("Two rooks are worth more than a queen."),
    ),
)
_WHEN_AHEAD = {
    "piece_up": (
        gettext_noop("Trades favour the side that is a piece up."),
        gettext_noop("Trades do not help the side that is a piece up."),
        gettext_noop(
            "An extra piece took {early:.0%} of the points on a full board, and {late:.0%} in an ending."
        ),
    ),
    "pawn_up": (
        gettext_noop("An extra pawn counts for more in an ending."),
        gettext_noop("An extra pawn counts for less in an ending."),
        gettext_noop(
            "An extra pawn took {early:.0%} of the points on a full board, and {late:.0%} in an ending."
        ),
    ),
}


def rules_at(trades: Trades | None) -> list[Rule]:
    outcomes = trades.outcomes if trades else {}
    ahead = [_when_ahead(key, outcomes) for key in _WHEN_AHEAD]
    choices = [_choice(one, outcomes[one.key]) for one in _CHOICES if one.key in outcomes]
    return [rule for rule in (*ahead, *choices) if rule]


def _choice(choice: _Choice, outcome: Outcome) -> Rule | None:
    score = outcome.score
    is_level = max(abs(score.low - 0.5), abs(score.high - 0.5)) <= CLOSE
    rule = (
        choice.level
        if is_level
        else choice.above
        if score.low > 0.5
        else choice.below
        if score.high < 0.5
        else ""
    )
    evidence = _(
        "The side with {side} took {score:.0%} of the points ({low:.0%} to {high:.0%}) in {games:,} games."
    ).format(side=_(choice.side), score=score.value, low=score.low, high=score.high, games=outcome.games)
    return Rule(choice.key, _(rule), evidence) if rule else None


def _when_ahead(key: str, outcomes: dict[str, Outcome]) -> Rule | None:
    if not (early := outcomes.get(f"{key}_early")) or not (late := outcomes.get(f"{key}_late")):
        return None
    gain = late.score.value - early.score.value
    if abs(gain) <= math.hypot(*((one.score.high - one.score.low) / 2 for one in (early, late))):
        return None
    trade, wait, evidence = _WHEN_AHEAD[key]
    return Rule(
        key,
        _(trade if gain > 0 else wait),
        _(evidence).format(early=early.score.value, late=late.score.value),
    )

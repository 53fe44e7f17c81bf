"""Positional and endgame ideas: what the opponent gets after the move played and not the better one."""

from dataclasses import replace

from engine.reasons.ideas import (
    development,
    king_activity,
    king_attack,
    king_shelter,
    open_file,
    open_line,
    opposition,
    outpost,
    passed_pawn,
    passive_rook,
    pawn_advance,
    piece_activity,
    pin,
    seventh_rank,
    simplification,
    undermining,
    weak_pawn,
    weak_square,
)
from engine.reasons.ideas.continuation import Continuation, Reason

FINDERS = (
    development.find,
    king_activity.find,
    king_attack.find,
    king_shelter.find,
    open_file.find,
    open_line.find,
    opposition.find,
    outpost.find,
    passed_pawn.find,
    passive_rook.find,
    pawn_advance.find,
    piece_activity.find,
    pin.find,
    seventh_rank.find,
    simplification.find,
    undermining.find,
    weak_pawn.find,
    weak_square.find,
)
WORTH_SAYING = 0.35
"""Pawns."""


def reasons_against(played: Continuation, better: Continuation) -> list[Reason]:
    """One reason for each idea that tells the two lines apart, the weightiest first."""
    found = []
    for find in FINDERS:
        if not (reasons := list(find(played))):
            continue
        anyway = list(find(better))
        best = max((_beyond(reason, anyway) for reason in reasons), key=lambda reason: reason.weight)
        if best.weight >= WORTH_SAYING:
            found.append(best)
    found += passed_pawn.left_standing(played, better)
    return sorted(found, key=lambda reason: -reason.weight)


def _beyond(reason: Reason, anyway: list[Reason]) -> Reason:
    """A reason, less what the better line concedes too: all of it on the same square, half of it
    elsewhere."""
    conceded = (one.weight * (1 if one.squares[0] == reason.squares[0] else 0.5) for one in anyway)
    return replace(reason, weight=reason.weight - max(conceded, default=0))

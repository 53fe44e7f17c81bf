"""The habits, and which of them a mistake shows."""

from collections.abc import Callable, Iterable

from engine.habits import (
    allowed_tactic,
    bad_trade,
    conversion,
    early_resignation,
    endgame_technique,
    hanging_piece,
    king_safety,
    missed_tactic,
    opening_prep,
    passed_pawns,
    pawn_structure,
    piece_activity,
    rushing,
    threat_response,
    time_trouble,
)
from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.reasons.structure import is_simple_ending

__all__ = [
    "HABITS",
    "Habit",
    "cause_of",
    "exact_cause",
    "find_cause",
    "find_circumstance",
    "tag_finish",
    "tag_mistake",
]

HABITS: tuple[Habit, ...] = (
    threat_response.HABIT,
    hanging_piece.HABIT,
    allowed_tactic.HABIT,
    king_safety.HABIT,
    missed_tactic.HABIT,
    bad_trade.HABIT,
    conversion.HABIT,
    endgame_technique.HABIT,
    opening_prep.HABIT,
    passed_pawns.HABIT,
    pawn_structure.HABIT,
    piece_activity.HABIT,
    time_trouble.HABIT,
    rushing.HABIT,
    early_resignation.HABIT,
)


def tag_mistake(evidence: Evidence) -> tuple[Tag | None, Tag | None]:
    """The cause of a mistake and its circumstance, each only where the evidence is there."""
    return find_cause(evidence), find_circumstance(evidence)


def find_circumstance(evidence: Evidence) -> Tag | None:
    return _first(evidence, [habit.in_move for habit in _ranked(Role.CIRCUMSTANCE)])


def tag_finish(finish: FinalPosition) -> tuple[Tag, ...]:
    return tuple(tag for habit in HABITS if habit.in_finish and (tag := habit.in_finish(finish)))


def cause_of(tags: Iterable[Tag]) -> Tag | None:
    causes = {habit.key for habit in _ranked(Role.CAUSE)}
    return next((tag for tag in tags if tag.habit in causes), None)


def exact_cause(evidence: Evidence) -> Tag | None:
    """Mate, or material lost or missed in a way that has a name."""
    return _first(evidence, [missed_tactic.find_outright, *(habit.in_move for habit in _ranked(Role.CAUSE))])


def find_cause(evidence: Evidence) -> Tag | None:
    """An exact cause, or else the larger of the material that the move loses and the idea that it allows."""
    if tag := exact_cause(evidence):
        return tag
    habits, reason = _ranked(Role.CAUSE), next(iter(evidence.reasons), None)
    material_first = reason is None or reason.weight <= _weight_of_material(evidence)
    if material_first and (tag := _first(evidence, [habit.last_resort for habit in habits])):
        return tag
    if reason:
        owner = next(habit for habit in habits if habit.owns_idea and habit.owns_idea(evidence, reason))
        return evidence.tag_idea(owner.key, reason)
    return _first(evidence, [habit.in_kind for habit in habits])


def _weight_of_material(evidence: Evidence) -> float:
    """How much lost material explains, in the units of an idea. The longer it takes to lose, the less."""
    if evidence.taken_piece:
        return 2.5
    if evidence.loss and not evidence.loss.promotes:
        return 2.5 if evidence.loss.plies <= 6 else 1.2
    if evidence.any_loss and evidence.any_loss.plies <= 4:
        return 1.5 if is_simple_ending(evidence.board) else 1.05
    return (
        1.5 if evidence.aims and evidence.aims[0].key == "material" and evidence.aims[0].weight > 2 else 0.7
    )


def _ranked(role: Role) -> list[Habit]:
    return sorted((habit for habit in HABITS if habit.role is role), key=lambda habit: habit.rank)


def _first(evidence: Evidence, rules: list[Callable[[Evidence], Tag | None] | None]) -> Tag | None:
    return next((tag for rule in rules if rule and (tag := rule(evidence))), None)

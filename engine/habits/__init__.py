"""The twelve habits, and which of them a mistake shows."""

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
    rushing,
    threat_response,
    time_trouble,
)
from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag

__all__ = ["HABITS", "Habit", "tag_finish", "tag_mistake"]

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
    time_trouble.HABIT,
    rushing.HABIT,
    early_resignation.HABIT,
)


def tag_mistake(scene: Evidence) -> tuple[Tag | None, Tag | None]:
    """The cause of a mistake and its circumstance, each only where the evidence is there."""
    return _most_exact(scene, Role.CAUSE), _most_exact(scene, Role.CIRCUMSTANCE)


def tag_finish(finish: FinalPosition) -> tuple[Tag, ...]:
    return tuple(tag for habit in HABITS if habit.in_finish and (tag := habit.in_finish(finish)))


def _most_exact(scene: Evidence, role: Role) -> Tag | None:
    ranked = sorted((habit for habit in HABITS if habit.role is role), key=lambda habit: habit.rank)
    rules = [habit.in_move for habit in ranked] + [habit.last_resort for habit in ranked]
    return next((tag for rule in rules if rule and (tag := rule(scene))), None)

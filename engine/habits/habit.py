"""What every habit has."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.tag import Tag
from engine.phrases import translated


class Role(Enum):
    """A mistake gets at most one tag of each role."""

    CAUSE = auto()
    """What went wrong on the board."""
    CIRCUMSTANCE = auto()
    """The state of the game or the clock when it did."""


@translated("title", "summary", "advice")
@dataclass(frozen=True)
class Habit:
    key: str
    title: str
    summary: str
    """One sentence that says what the habit is."""
    advice: str
    """One thing to do in the next game."""
    role: Role
    rank: int
    """Where several habits of a role fit, the lowest rank is the most exact and gets the tag."""
    in_move: Callable[[Evidence], Tag | None] | None = None
    """Finds the habit in a mistake."""
    last_resort: Callable[[Evidence], Tag | None] | None = None
    """Weaker evidence in a mistake, which counts only if no habit of the role has better."""
    in_finish: Callable[[FinalPosition], Tag | None] | None = None
    """Finds the habit in a game that no move lost."""
    needs_clock: bool = False

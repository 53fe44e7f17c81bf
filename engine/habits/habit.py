"""What every habit has."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.tag import Tag
from engine.phrases import translated
from engine.reasons.ideas.continuation import Reason


class Role(Enum):
    """A mistake gets at most one tag of each role."""

    CAUSE = auto()
    """What went wrong on the board."""
    CIRCUMSTANCE = auto()
    """The state of the game or the clock when it did."""


@translated("title", "summary", "advice", "gist")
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
    """The habit's precedence. Where several of a role fit, the lowest is the most exact and gets the tag."""
    in_move: Callable[[Evidence], Tag | None] | None = None
    """Finds the habit in a mistake."""
    last_resort: Callable[[Evidence], Tag | None] | None = None
    """Weaker evidence in a mistake, which counts only if no habit has better and no idea outweighs it."""
    in_finish: Callable[[FinalPosition], Tag | None] | None = None
    """Finds the habit in a game that no move lost."""
    needs_clock: bool = False
    owns_idea: Callable[[Evidence, Reason], bool] | None = None
    """Whether a positional idea belongs to the habit, unless one of lower rank has it."""
    in_kind: Callable[[Evidence], Tag | None] | None = None
    """Evidence that is only the kind of move or phase, which counts if nothing says why the move fails."""
    gist: str = ""
    """What a move with this cause did, for a game's summary: overlooked a threat."""

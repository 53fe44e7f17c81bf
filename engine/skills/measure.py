"""What every measure has."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from engine.phrases import translated
from engine.skills.peers import Peers
from engine.skills.totals import Count


class Unit(StrEnum):
    SLIPS = "slips"
    """Counted over moves."""
    POINTS = "points"
    """Counted over games."""
    SECONDS = "seconds"


class Family(StrEnum):
    """Measures that tell one story from several sides. At most one of each leads the Coaching tab."""

    OVERALL = "overall"
    PHASE = "phase"
    STANDING = "standing"
    POSITION = "position"
    PACE = "pace"
    CLOCK = "clock"
    SITTING = "sitting"
    COLOUR = "colour"


@translated("title", "counted", "weakness", "strength", "advice")
@dataclass(frozen=True)
class Measure:
    key: str
    family: Family
    title: str
    counted: str
    """What its figure is, as a label."""
    weakness: str
    strength: str
    advice: str
    """One thing to do about the weakness."""
    count: Callable[[Peers], Count]
    unit: Unit = Unit.SLIPS
    habit: str = ""
    """The habit whose drills train it, if one does."""
    needs_clock: bool = False

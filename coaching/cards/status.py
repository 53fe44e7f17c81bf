"""Where a player stands with a habit."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum


class Status(StrEnum):
    SEEN_ONCE = "seen_once"
    ACTIVE = "active"
    """The only status that carries a number."""
    IMPROVING = "improving"
    RESOLVED = "resolved"
    STRENGTH = "strength"


@dataclass(frozen=True)
class Rate:
    """How many games showed a habit."""

    seen: int
    games: int

    @property
    def value(self) -> float:
        return self.seen / self.games if self.games else 0.0


@dataclass(frozen=True)
class SlipRate:
    """Slips of a habit's kind, in the moves where one was possible."""

    slips: int
    moves: int

    @property
    def value(self) -> float:
        return self.slips / self.moves if self.moves else 0.0

    @property
    def in_a_hundred(self) -> float:
        return 100 * self.value


@dataclass(frozen=True)
class Standing:
    """What later games say about a habit."""

    status: Status
    since: dt.datetime | None = None
    """Where the habit's own window starts, if it was resolved and came back."""
    before: Rate | None = None
    """The rate that it improved on."""
    now: Rate | None = None
    slips: tuple[SlipRate, SlipRate] | None = None
    """The slip rates before and now, where it is the slips that show the improvement."""

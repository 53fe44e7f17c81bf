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
class Standing:
    """What later games say about a habit."""

    status: Status
    since: dt.datetime | None = None
    """For a habit that was resolved and came back: its own window starts here."""

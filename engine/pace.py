"""How one player used the clock."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass

from engine.game import Clocks

MOVES_FOR_A_PACE = 8


@dataclass(frozen=True)
class Pace:
    """The clock at one of the player's moves. All in seconds."""

    left: float
    """The seconds on the clock once the move was made, increment included."""
    spent: float | None
    usual: float | None
    """The median spent on a move in this game, if it had enough of them."""
    base: float
    bonus: float
    """Given back on every move, as increment or delay."""


def pace_at(clocks: Clocks | None, ply: int) -> Pace | None:
    """The pace of one move. None where the clock says nothing about habits: no reading, or a berserk."""
    left = _reading(clocks, ply) if clocks else None
    if clocks is None or left is None or went_berserk(clocks, moves_first=ply % 2 == 1):
        return None
    plies = range(2 - ply % 2, len(clocks.remaining) + 1, 2)
    times = [spent for own in plies if (spent := _spent(clocks, own)) is not None]
    return Pace(
        left=left,
        spent=_spent(clocks, ply),
        usual=statistics.median(times) if len(times) >= MOVES_FOR_A_PACE else None,
        base=_base(clocks),
        bonus=clocks.increment + clocks.delay,
    )


def went_berserk(clocks: Clocks, *, moves_first: bool) -> bool:
    """Whether the player gave up half their time, or at 1+2 only the increment, as Lichess arenas allow."""
    if clocks.berserk[not moves_first]:
        return True
    first = _reading(clocks, 1 if moves_first else 2)
    base = _base(clocks)
    return first is not None and base > 2 and abs(first - base / 2) <= 1


def shows_only_minutes(readings: Sequence[float | None]) -> bool:
    """Whether a clock shows whole minutes. It then tells the time left, but not how long one move took."""
    known = [reading for reading in readings[2:] if reading is not None]
    return 2 * sum(reading % 60 == 0 for reading in known) > max(len(known), MOVES_FOR_A_PACE)


def _base(clocks: Clocks) -> float:
    if clocks.base is not None:
        return clocks.base
    return max((reading for reading in clocks.remaining[:2] if reading is not None), default=0.0)


def _reading(clocks: Clocks, ply: int) -> float | None:
    return clocks.remaining[ply - 1] if 1 <= ply <= len(clocks.remaining) else None


def _spent(clocks: Clocks, ply: int) -> float | None:
    """The thinking time. A move inside the delay leaves no trace, so it counts as the whole delay."""
    before, now = _reading(clocks, ply - 2), _reading(clocks, ply)
    if before is None or now is None or (now % 60 == 0 and shows_only_minutes(clocks.remaining)):
        return None
    spent = before - now + clocks.increment + clocks.delay
    # More than rounding below zero means that time was added: a gift, or the next time control.
    return max(0.0, spent) if spent > -1 else None

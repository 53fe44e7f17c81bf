"""Which one thing a player should work on. It only ranks: every number shown is still the player's own."""

import json
import math
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from coaching.cards.habit_counts import HabitCount, HabitCounts
from coaching.cards.status import Status
from coaching.cards.uncertainty import Z_APART
from engine.habits.routines import CHECKING, TREATED, habits_of

TABLE = Path(__file__).with_name("usual_shares.json")


@dataclass(frozen=True)
class UsualShares:
    shares: Mapping[str, float]
    """Each habit's share of club players' losses."""
    weight: float
    """As how many of the player's own losses these count."""

    def shrunk(self, count: HabitCount) -> float:
        losses = count.reviewed_losses
        return (count.share * losses + self.shares.get(count.habit, 0) * self.weight) / (losses + self.weight)


@cache
def usual_shares() -> UsualShares:
    return UsualShares(**json.loads(TABLE.read_text(encoding="utf-8")))


def suggested_focus(counts: HabitCounts, can_lead: Collection[str], usual: UsualShares | None = None) -> str:
    """The key of the habit whose shrunk share is largest, or of the routine. Empty while no card can lead."""
    active = [one for one in counts.counts if one.standing.status == Status.ACTIVE]
    ranked = sorted(active, key=(usual or usual_shares()).shrunk, reverse=True)
    if (top := next((one for one in ranked if one.habit in can_lead), None)) is None:
        return ""
    largest = max((one for one in active if one.habit in can_lead), key=lambda one: one.share)
    top = largest if _is_clearly_larger(largest, top) else top
    rival = next((one for one in ranked if one is not top), None)
    if rival and {top.habit, rival.habit} <= set(TREATED) and not _is_clearly_larger(top, rival):
        return CHECKING.key
    return top.habit


def outweighs(counts: HabitCounts, suggested: str, current: str) -> bool:
    """Whether the focus is active no more, or the suggested habit is clearly larger."""
    active = [one for one in counts.counts if one.standing.status == Status.ACTIVE]
    new, old = (
        next((one for one in active if one.habit in habits_of(key)), None) for key in (suggested, current)
    )
    return new is not None and suggested != current and (old is None or _is_clearly_larger(new, old))


def _is_clearly_larger(one: HabitCount, other: HabitCount) -> bool:
    squares = sum(losses / tags**2 for count in (one, other) for tags, losses in enumerate(count.by_tags, 1))
    return one.credit - other.credit > Z_APART * math.sqrt(squares or one.credit + other.credit)

"""Counting a window's losses by habit. The fixable fraction plays no part yet, so a tally can be stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from coaching.history import GameFacts, record_of
from coaching.status import Standing, Status
from coaching.uncertainty import told_apart
from coaching.worth import Record, share_scale, split_credit
from engine.habits import HABITS


@dataclass(frozen=True)
class Count:
    """One habit in one window."""

    habit: str
    standing: Standing
    reviewed_losses: int
    """Fewer than the window's, for a habit that came back."""
    decided: int
    """Whole losses that carry its tag."""
    credit: float
    """The same losses, with a shared one counted as half."""
    share: float
    positions: int


@dataclass(frozen=True)
class Tally:
    record: Record
    reviewed_losses: int
    untagged_losses: int
    counts: tuple[Count, ...]
    """The largest share first."""
    scaled: bool
    """The shares were scaled down together, to keep their total at 1."""
    has_clocks: bool
    too_close: tuple[str, ...]
    """The two largest active habits, if chance could account for their order."""


def tally_of(games: Sequence[GameFacts], standings: Mapping[str, Standing]) -> Tally:
    losses = [game for game in games if game.is_reviewed_loss]
    positions = Counter(habit for loss in losses for habit in loss.positions)
    counts = [
        count
        for habit in HABITS
        if (count := _count(habit.key, losses, standings.get(habit.key), positions[habit.key]))
    ]
    scale = share_scale({count.habit: count.share for count in counts})
    counts = sorted((replace(one, share=one.share * scale) for one in counts), key=lambda one: -one.share)
    top = tuple(count.habit for count in counts if count.standing.status == Status.ACTIVE)[:2]
    close = len(top) == 2 and not told_apart((loss.decided_by for loss in losses), *top)
    return Tally(
        record=record_of(games),
        reviewed_losses=len(losses),
        untagged_losses=sum(not loss.decided_by for loss in losses),
        counts=tuple(counts),
        scaled=scale < 1,
        has_clocks=not losses or any(loss.has_clocks for loss in losses),
        too_close=top if close else (),
    )


def _count(habit: str, losses: list[GameFacts], standing: Standing | None, positions: int) -> Count | None:
    standing = standing or Standing(Status.ACTIVE)
    own = [loss for loss in losses if standing.since is None or loss.started >= standing.since]
    decided = sum(habit in loss.decided_by for loss in own)
    if standing.status == Status.ACTIVE and decided == 0 and standing.since is None:
        return None
    if standing.status == Status.ACTIVE and decided == 1:
        standing = replace(standing, status=Status.SEEN_ONCE)
    credit = split_credit(loss.decided_by for loss in own).get(habit, 0.0)
    return Count(habit, standing, len(own), decided, credit, credit / len(own) if own else 0.0, positions)

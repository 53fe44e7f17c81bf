"""Counting a window's losses by habit. The fixable fraction plays no part, so the counts can be stored."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from coaching.cards.game_facts import GameFacts, record_of
from coaching.cards.status import Standing, Status
from coaching.cards.uncertainty import told_apart
from coaching.cards.worth import Record, share_scale, split_credit
from engine.habits import HABITS
from engine.habits.routines import CHECKING, TREATED


@dataclass(frozen=True)
class HabitCount:
    """One habit in one window."""

    habit: str
    standing: Standing
    reviewed_losses: int
    """The losses that it is counted over: fewer than the window's, for a habit that came back."""
    decided: int
    """Whole losses that carry its tag."""
    credit: float
    """The same losses, each divided by its number of tags."""
    share: float
    positions: int
    by_tags: tuple[int, ...] = ()
    """How many of the losses that the habit decided have one tag, how many two, and so on."""


@dataclass(frozen=True)
class HabitCounts:
    record: Record
    reviewed_losses: int
    untagged_losses: int
    counts: tuple[HabitCount, ...]
    """Each habit's count, the largest share first."""
    scaled: bool
    """The shares were scaled down together, to keep their total at 1."""
    has_clocks: bool
    too_close: tuple[str, ...]
    """The two largest active habits, if chance could account for their order."""
    routine: HabitCount | None = None
    """The active habits that the checking routine treats, counted together."""


def count_habits(games: Sequence[GameFacts], standings: Mapping[str, Standing]) -> HabitCounts:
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
    return HabitCounts(
        record=record_of(games),
        reviewed_losses=len(losses),
        untagged_losses=sum(not loss.decided_by for loss in losses),
        counts=tuple(counts),
        scaled=scale < 1,
        has_clocks=not losses or any(loss.has_clocks for loss in losses),
        too_close=top if close else (),
        routine=_routine(counts, losses),
    )


def _routine(counts: Sequence[HabitCount], losses: list[GameFacts]) -> HabitCount | None:
    """Its share is the sum of theirs, and a loss that two of them decided is one whole loss."""
    members = [one for one in counts if one.habit in TREATED and one.standing.status == Status.ACTIVE]
    if not members:
        return None
    parts = Counter[int]()
    for loss in losses:
        since = ((one.habit, one.standing.since or loss.started) for one in members)
        if own := sum(habit in loss.decided_by and loss.started >= start for habit, start in since):
            parts[round(len(loss.decided_by) / own)] += 1
    return HabitCount(
        habit=CHECKING.key,
        standing=Standing(Status.ACTIVE),
        reviewed_losses=len(losses),
        decided=parts.total(),
        credit=sum(one.credit for one in members),
        share=sum(one.share for one in members),
        positions=sum(one.positions for one in members),
        by_tags=tuple(parts[size] for size in range(1, max(parts, default=0) + 1)),
    )


def _count(
    habit: str, losses: list[GameFacts], standing: Standing | None, positions: int
) -> HabitCount | None:
    standing = standing or Standing(Status.ACTIVE)
    own = [loss for loss in losses if standing.since is None or loss.started >= standing.since]
    decided = sum(habit in loss.decided_by for loss in own)
    if standing.status == Status.ACTIVE and decided == 0 and standing.since is None:
        return None
    if standing.status == Status.ACTIVE and decided == 1:
        standing = replace(standing, status=Status.SEEN_ONCE)
    credit = split_credit(loss.decided_by for loss in own).get(habit, 0.0)
    sizes = Counter(len(loss.decided_by) for loss in own if habit in loss.decided_by)
    by_tags = tuple(sizes[size] for size in range(1, max(sizes, default=0) + 1))
    share = credit / len(own) if own else 0.0
    return HabitCount(habit, standing, len(own), decided, credit, share, positions, by_tags)

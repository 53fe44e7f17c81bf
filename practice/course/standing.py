"""Where players stand in the whole course. The player's pages and the coach's read the same values."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from accounts.models import User
from coaching.cards.player_summary import summary_of
from practice.course.units import Level, Unit, course
from practice.models import Placement, UnitProgress
from translations import _

STUCK_CHECKS, STUCK_MISSES = 2, 5
"""The failed checks, or the exercises missed or hinted at, with which a pupil is stuck on a unit."""


@dataclass(frozen=True)
class UnitStanding:
    unit: Unit
    progress: UnitProgress | None

    @property
    def state(self) -> str:
        """new, begun, stuck or done"""
        if (progress := self.progress) is None:
            return "new"
        if progress.done_at:
            return "done"
        if progress.checks_taken >= STUCK_CHECKS or progress.answered - progress.unaided >= STUCK_MISSES:
            return "stuck"
        return "begun" if progress.answered or progress.checks_taken else "new"

    @property
    def is_done(self) -> bool:
        return self.state == "done"

    @property
    def label(self) -> str:
        """For a coach."""
        if (progress := self.progress) is None or self.state == "new":
            return _("Not begun")
        facts = {"unaided": progress.unaided, "answered": progress.answered, "checks": progress.checks_taken}
        state = {"done": _("Done"), "stuck": _("Stuck"), "begun": _("Begun")}[self.state]
        return (
            f"{state}: "
            + _("%(unaided)d of %(answered)d right with no hint; checks taken: %(checks)d") % facts
        )


@dataclass(frozen=True)
class LevelStanding:
    level: Level
    units: list[UnitStanding]

    @property
    def done(self) -> int:
        return sum(one.is_done for one in self.units)

    @property
    def finished(self) -> dt.datetime | None:
        """When its last unit was done, which earns its certificate."""
        times = [one.progress.done_at for one in self.units if one.progress and one.progress.done_at]
        return max(times) if len(times) == len(self.units) else None


@dataclass(frozen=True)
class Standing:
    player: User
    rows: dict[str, UnitProgress]
    placed: int | None
    """The level that the placement gave, or that a person chose."""

    @cached_property
    def rating(self) -> int | None:
        summary = summary_of(self.player)
        return summary.ratings[-1] if summary and summary.ratings else None

    @cached_property
    def levels(self) -> list[LevelStanding]:
        return [LevelStanding(level, [self.on(unit) for unit in level.units]) for level in course().levels]

    @property
    def units(self) -> list[UnitStanding]:
        return [one for level in self.levels for one in level.units]

    @property
    def has_begun(self) -> bool:
        return bool(self.rows or self.placed)

    @property
    def first_level(self) -> int:
        """The level to start from: the placement's, or else the one for their rating in games."""
        by_rating = [level.number for level in course().levels if level.file.rating <= (self.rating or 0)]
        return self.placed or max(by_rating, default=1)

    @cached_property
    def next(self) -> Unit | None:
        """The unfinished unit that they were last on, or else the first from their level on."""
        unfinished = [one for one in self.units if not one.is_done]
        begun = [
            (one.progress.touched, one.unit) for one in unfinished if one.progress and one.progress.touched
        ]
        if begun:
            return max(begun, key=lambda pair: pair[0])[1]
        return next(iter(self.ahead or [one.unit for one in unfinished]), None)

    @property
    def ahead(self) -> list[Unit]:
        """The units that are not done, from their level on."""
        first = self.first_level
        return [one.unit for one in self.units if not one.is_done and one.unit.level >= first]

    @cached_property
    def level(self) -> int:
        """The level that they are working at."""
        first, levels = self.first_level, course().levels
        unfinished = (
            level.number
            for level in levels
            if level.number >= first and not all(self.on(unit).is_done for unit in level.units)
        )
        return next(unfinished, max((one.number for one in levels), default=1))

    @property
    def stuck(self) -> list[Unit]:
        return [
            self.on(unit).unit
            for key in self.rows
            if (unit := course().units.get(key)) and self.on(unit).state == "stuck"
        ]

    def on(self, unit: Unit) -> UnitStanding:
        return UnitStanding(unit, self.rows.get(unit.key))

    def knows(self, unit: Unit) -> bool:
        """Whether they have done it, or were placed above it."""
        return self.on(unit).is_done or unit.level < (self.placed or 0)


def standings_of(players: Iterable[User]) -> list[Standing]:
    """In two queries, if the players come with their summaries."""
    players, rows = list(players), defaultdict[int, dict[str, UnitProgress]](dict)
    ids = [one.pk for one in players]
    for row in UnitProgress.objects.filter(player__in=ids):
        rows[row.player_id][row.unit] = row
    placed = dict(Placement.objects.filter(player__in=ids).values_list("player", "level"))
    return [Standing(one, rows[one.pk], placed.get(one.pk)) for one in players]


def standing_of(player: User) -> Standing:
    return standings_of([player])[0]

"""The heat map: each habit's share of each student's losses."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.safestring import mark_safe

from coaching.cards.status import Status
from coaching.teaching.roster import Student
from engine.habits import HABITS, Habit

SHADE_STEP, DARKEST = 0.08, 4


@dataclass(frozen=True)
class Shared:
    habit: Habit
    students: int
    """Those in whom it is active."""
    share: float
    """Of a student's reviewed losses, averaged so that each student counts once."""


@dataclass(frozen=True)
class HeatMap:
    columns: list[Shared]
    """The commonest first."""
    rows: list[tuple[Student, str]]
    """With a table cell for each column. A template takes 20 ms over the cells of a hundred students."""


def heat_map(roster: Sequence[Student]) -> HeatMap:
    """Only students with enough reviewed losses for a card are in it."""
    shares = [
        (
            one,
            {card.habit.key: card.worth.share for card in one.coaching.cards if card.status == Status.ACTIVE},
        )
        for one in roster
        if one.coaching and not one.coaching.losses_needed
    ]
    columns = [
        Shared(habit, len(own), sum(own) / len(shares))
        for habit in HABITS
        if (own := [by_habit[habit.key] for _, by_habit in shares if habit.key in by_habit])
    ]
    columns.sort(key=lambda column: -column.share)
    return HeatMap(
        columns, [(one, _cells(own.get(column.habit.key, 0) for column in columns)) for one, own in shares]
    )


def _cells(shares: Iterable[float]) -> str:
    shaded = ((min(DARKEST, int(share / SHADE_STEP)), f"{share:.0%}" if share else "") for share in shares)
    return mark_safe("".join(f'<td class="heat-{shade}">{text}</td>' for shade, text in shaded))

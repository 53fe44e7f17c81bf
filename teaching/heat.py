"""The heat map: each habit's share of each student's losses."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from django.utils.safestring import mark_safe

from engine.habits import HABITS, Habit
from engine.habits.routines import habits_of
from teaching.roster import Student

SHADE_STEP, DARKEST = 0.08, 4


@dataclass(frozen=True)
class Shared:
    habit: Habit
    students: int
    """The students who lost at least one game through the habit."""
    share: float
    """The habit's share of all their reviewed losses together."""
    decided: int = 0
    losses: int = 0


@dataclass(frozen=True)
class HeatMap:
    columns: list[Shared]
    """The habits, the commonest first, and of two such the lead habit of more students."""
    rows: list[tuple[Student, str]]
    """The students' rows.

    Each is ready as table cells, since a template takes 20 ms over a hundred students.
    """
    topic: Shared | None
    """What to teach them: the habit that is in most students' focus, and of several such the commonest."""
    focused: int
    """The students whose focus is the topic, or a routine that treats it."""


def heat_map(roster: Sequence[Student]) -> HeatMap:
    """The habits' shares for each student who has enough reviewed losses for a card."""
    carded = [(one, one.coaching) for one in roster if one.coaching and not one.coaching.losses_needed]
    columns = []
    for habit in HABITS:
        cards = [(coaching.card_for(habit.key), coaching) for _one, coaching in carded]
        if own := [card.decided for card, _coaching in cards if card and card.decided]:
            losses = sum(card.worth.reviewed_losses if card else of.reviewed_losses for card, of in cards)
            columns.append(Shared(habit, len(own), sum(own) / losses, sum(own), losses))
    leads = [coaching.lead.habit.key for _one, coaching in carded if coaching.lead]
    columns.sort(key=lambda column: (-column.share, -leads.count(column.habit.key)))
    rows = [(one, _cells(one.shares.get(column.habit.key, 0) for column in columns)) for one, _of in carded]
    focuses = Counter(key for one in roster if one.topic for key in habits_of(one.topic.key))
    topic = max(columns, key=lambda column: focuses[column.habit.key], default=None)
    return HeatMap(columns, rows, topic, focuses[topic.habit.key] if topic else 0)


def _cells(shares: Iterable[float]) -> str:
    shaded = ((min(DARKEST, int(share / SHADE_STEP)), f"{share:.0%}" if share else "") for share in shares)
    return mark_safe("".join(f'<td class="heat-{shade}">{text}</td>' for shade, text in shaded))

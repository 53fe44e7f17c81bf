"""Which drill comes next today. A day's practice is ten minutes, however much is overdue."""

import datetime as dt
import random
from dataclasses import dataclass

from django.db.models import QuerySet
from django.utils import timezone

from coaching.models import Commitment
from engine.drills.problem import Kind
from openings.models import KeptLine
from practice.models import Attempt, Drill
from practice.odds import most_findable
from practice.preparing import fresh_drills

DAY_SECONDS = 600
SECONDS = {Kind.MOVE: 45, Kind.THREAT: 60, Kind.PLAYOUT: 150, Kind.QUICK: 25, Kind.SLOW: 45}
"""Allowed for a position, with reading the answer. A slow thinker gets as many positions as a quick one."""
LINE_SECONDS = 30
"""Allowed for a line of the repertoire."""
QUIET_PART, FRESH_PART, FRESH_PART_WHEN_BEHIND = 0.2, 0.35, 0.1
BEHIND = 15
"""Due positions that are more than a day's work."""


@dataclass(frozen=True)
class Day:
    done: int
    correct: int
    seconds: int
    next: Drill | None
    """None when there is nothing to practise. There may be one though the day is full."""

    @property
    def is_full(self) -> bool:
        return self.seconds + (SECONDS[Kind(self.next.kind)] if self.next else LINE_SECONDS) / 2 > DAY_SECONDS

    @property
    def minutes_left(self) -> int:
        return max(1, round((DAY_SECONDS - self.seconds) / 60))


def start_of_today() -> dt.datetime:
    return timezone.localtime().replace(hour=0, minute=0, second=0, microsecond=0)


def is_open(drill: Drill) -> bool:
    """Whether an answer now would count."""
    return drill.memory is None or (drill.due is not None and drill.due < _tomorrow())


def lines_answered_today(player_id: int) -> QuerySet[KeptLine]:
    return KeptLine.objects.filter(repertoire__player_id=player_id, answered_at__gte=start_of_today())


def day_of(player_id: int) -> Day:
    attempts = Attempt.objects.filter(drill__player_id=player_id, made_at__gte=start_of_today())
    today = list(attempts.values_list("drill__kind", "drill__quiet", "correct"))
    # Seeded, so that a reload keeps the position, while the quiet one has no fixed place in the day.
    roll = random.Random(f"{player_id} {start_of_today():%F} {len(today)}").random()
    may_be_quiet = bool(today) and not today[-1][1]
    lines = list(lines_answered_today(player_id).values_list("correct", flat=True))
    return Day(
        done=len(today) + len(lines),
        correct=sum(correct for _, _, correct in today) + sum(lines),
        seconds=sum(SECONDS[Kind(kind)] for kind, _, _ in today) + LINE_SECONDS * len(lines),
        next=_next(player_id, roll, may_be_quiet),
    )


def _next(player_id: int, roll: float, may_be_quiet: bool) -> Drill | None:
    habit = Commitment.objects.filter(player_id=player_id).values_list("habit", flat=True).first()
    ready = fresh_drills(player_id).filter(habit=habit or "none").order_by("pk")
    due = Drill.objects.filter(player_id=player_id, due__lt=_tomorrow()).order_by("due", "pk")
    fresh_part = FRESH_PART_WHEN_BEHIND if due.count() > BEHIND else FRESH_PART
    fresh = ready.filter(quiet=False)
    # A third of the fresh positions are the library's, and all of them once the player's own run out.
    own, borrowed = most_findable(fresh.filter(from_library=False)), fresh.filter(from_library=True).first()
    new, again = (borrowed or own) if int(roll * 3000) % 3 == 0 else (own or borrowed), due.first()
    drill = (new or again) if roll > 1 - fresh_part else (again or new)
    if drill and may_be_quiet and roll < QUIET_PART:
        return ready.filter(quiet=True).first() or drill
    return drill


def _tomorrow() -> dt.datetime:
    return start_of_today() + dt.timedelta(days=1)

"""What comes next today. A day's practice is ten minutes, however much is overdue."""

import datetime as dt
import random
from dataclasses import dataclass

from django.db.models import F, FloatField, Q, QuerySet
from django.db.models.functions import Abs, Coalesce

from accounts.models import User
from engine.drills.problem import Kind
from engine.habits.routines import habits_of
from practice.drills import drills_of, fresh_drills, fresh_on_theme
from practice.kinds import KINDS
from practice.models import Attempt, Exercise, Schedule
from practice.rating import suitable_difficulty

DAY_SECONDS = 600
"""Filled by each kind's allowance, so that a slow thinker gets as many positions as a quick one."""
QUIET_PART, FRESH_PART, FRESH_PART_WHEN_BEHIND = 0.2, 0.35, 0.1
BEHIND = 15
"""Due positions that are more than a day's work."""
UNRATED_OFF = 200
"""An exercise with no difficulty takes its turn as if it were this far from the one that suits."""
LINES_FIRST = 6
"""The most repertoire lines that a day begins with. More come only when no position is left."""


@dataclass(frozen=True)
class Day:
    done: int
    correct: int
    seconds: int
    next: Schedule | None
    """The next drill, or None when there is none. There may be one though the day is full."""
    line: Schedule | None
    """The repertoire line that goes before it, if it is a line's turn."""

    @property
    def is_full(self) -> bool:
        kind = self.next.exercise.kind if self.next else Kind.LINE
        return self.seconds + KINDS[kind].allowance / 2 > DAY_SECONDS

    @property
    def minutes_left(self) -> int:
        return max(1, round((DAY_SECONDS - self.seconds) / 60))


def practice_attempts() -> QuerySet[Attempt]:
    return Attempt.objects.filter(is_practice=True)


def day_of(player: User, topic: str = "", theme: str = "") -> Day:
    """A player's day.

    With a `topic`, only that habit's drills come next: no line, and no other habit's review.
    With a `theme`, only new library positions of that pattern do.
    """
    began = dt.datetime.combine(player.today, dt.time(), player.zone)
    attempts = practice_attempts().filter(player=player, made_at__gte=began)
    today = list(
        attempts.values_list(*(f"schedule__exercise__{name}" for name in ("kind", "quiet", "fen")), "correct")
    )
    positions = [(quiet, fen) for kind, quiet, fen, _correct in today if kind != Kind.LINE]
    # Seeded, so that a reload keeps the position, while the quiet one has no fixed place in the day.
    roll = random.Random(f"{player.pk} {player.today} {len(positions)}").random()
    may_be_quiet = bool(positions) and not positions[-1][0]
    seen = {fen for _quiet, fen in positions}
    if theme:
        drill = fresh_on_theme(player.pk, theme).exclude(exercise__fen__in=seen).first()
    else:
        follow_up = _follow_up(player, topic, seen)
        is_its_turn = follow_up is not None and not _was_follow_up_last(player)
        drill = (
            follow_up if is_its_turn else _next_drill(player, topic, roll, may_be_quiet, seen) or follow_up
        )
    lines_turn = not (topic or theme) and (drill is None or len(today) - len(positions) < LINES_FIRST)
    return Day(
        done=len(today),
        correct=sum(correct for *_exercise, correct in today),
        seconds=sum(KINDS[kind].allowance for kind, *_rest in today),
        next=drill,
        line=next_line(player) if lines_turn else None,
    )


def next_line(player: User) -> Schedule | None:
    """The lines that are due come first, and then the newest additions."""
    lines = player.schedules.filter(Q(answered_on=None) | Q(due__lte=player.today), kept_line__isnull=False)
    return lines.order_by(F("due").asc(nulls_last=True), "-kept_line").first()


def _follow_up(player: User, topic: str, seen_today: set[str]) -> Schedule | None:
    """The pattern of a miss, in another position. With a `topic`, only of a miss in that topic."""
    waiting = drills_of(player.pk).filter(follows__isnull=False, answered_on=None)
    waiting = waiting.filter(follows__exercise__habit__in=habits_of(topic)) if topic else waiting
    return waiting.exclude(exercise__fen__in=seen_today).first()


def _was_follow_up_last(player: User) -> bool:
    """One follow-up comes straight after another only when nothing else is left."""
    answered = practice_attempts().filter(player=player)
    return bool(answered.values_list("schedule__follows", flat=True).last())


def _next_drill(
    player: User, topic: str, roll: float, may_be_quiet: bool, seen_today: set[str]
) -> Schedule | None:
    habit = topic or player.commitments.values_list("habit", flat=True).first()
    # Two habits can share a position. One that a coach has set again today was answered today.
    repeated = Q(exercise__fen__in=seen_today) & ~Q(answered_on=player.today)
    ready = fresh_drills(player.pk, habits_of(habit) if habit else ()).exclude(repeated)
    due = drills_of(player.pk).filter(due__lte=player.today).exclude(repeated).order_by("due", "pk")
    due = due.exclude(exercise__source=Exercise.Source.COURSE, exercise__unit="")
    due = due.filter(exercise__habit__in=habits_of(topic)) if topic else due
    fresh_part = FRESH_PART_WHEN_BEHIND if due.count() > BEHIND else FRESH_PART
    fresh, suits = ready.filter(exercise__quiet=False), suitable_difficulty(player.pk)
    distance = Abs(Coalesce("exercise__difficulty", suits + UNRATED_OFF, output_field=FloatField()) - suits)
    own = fresh.filter(exercise__source=Exercise.Source.GAME).order_by(distance, "pk").first()
    borrowed = fresh.filter(exercise__source=Exercise.Source.LIBRARY).first()
    # A third of the fresh positions are the library's, and all of them once the player's own run out.
    new, again = (borrowed or own) if int(roll * 3000) % 3 == 0 else (own or borrowed), due.first()
    drill = (new or again) if roll > 1 - fresh_part else (again or new)
    if drill and may_be_quiet and roll < QUIET_PART:
        return ready.filter(exercise__quiet=True).first() or drill
    return drill

"""Each student at a glance, in a fixed number of queries."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, OuterRef, Q, Subquery
from django.utils import timezone

from accounts.models import User
from charts.sparklines import trend_line
from coaching.cards.card import Card, Coaching, priced
from coaching.cards.fraction import fixable_fraction
from coaching.cards.player_summary import PlayerSummary, summary_of
from coaching.goals.standing import GoalStanding, standing_of
from coaching.models import Commitment, WeeklyGoal
from coaching.reviews.tagging import FOCUSES
from engine.habits import Habit
from practice.course.standing import Standing, standings_of
from practice.day import practice_attempts
from teaching.assignments import assignments_of
from teaching.attention import Concern, concerns_of
from teaching.group import Group
from teaching.homework import owed

WEEK = dt.timedelta(days=7)


@dataclass(frozen=True)
class Student:
    user: User
    summary: PlayerSummary | None
    coaching: Coaching | None
    practised: int
    """Positions answered in the last seven days."""
    correct: int
    last_active: dt.date | None
    """The time of the student's latest game, answer or sign-in."""
    overdue: int
    goal: GoalStanding | None = None
    focus: Commitment | None = None
    course: Standing | None = None

    @property
    def lead(self) -> Card | None:
        """The card of their focus."""
        return self.coaching.focus_card if self.coaching else None

    @property
    def topic(self) -> Habit | None:
        return FOCUSES[self.focus.habit] if self.focus else self.coaching.focus if self.coaching else None

    @property
    def ratings(self) -> tuple[int, ...]:
        return self.summary.ratings if self.summary else ()

    @property
    def rating(self) -> int | None:
        return self.ratings[-1] if self.ratings else None

    @cached_property
    def trend(self) -> int | None:
        return self.ratings[-1] - self.ratings[0] if len(self.ratings) > 1 else None

    @property
    def spark(self) -> str:
        return trend_line(self.ratings)

    @cached_property
    def concerns(self) -> list[Concern]:
        days_away = (timezone.localdate() - self.last_active).days if self.last_active else None
        return concerns_of(self.coaching, self.trend, self.practised, days_away, self.overdue, self.course)

    @cached_property
    def shares(self) -> dict[str, float]:
        """The part of the student's reviewed losses that each habit's card says it decided.

        Empty with no cards.
        """
        if not self.coaching or self.coaching.losses_needed:
            return {}
        return {
            card.habit.key: card.decided / card.worth.reviewed_losses
            for card in self.coaching.cards
            if card.decided
        }

    def has_habit(self, key: str) -> bool:
        return bool(self.coaching and (card := self.coaching.card_for(key)) and card.elo)


ORDERS: dict[str, Callable[[Student], Any]] = {
    "attention": lambda one: -sum(concern.weight for concern in one.concerns),
    "name": lambda one: 0,
    "habit": lambda one: (one.topic is None, one.topic.title if one.topic else ""),
    "worth": lambda one: -one.lead.worth.raw_elo if one.lead else 0,
    "rating": lambda one: -(one.rating or 0),
    "trend": lambda one: (one.trend is None, one.trend or 0),
    "practice": lambda one: one.practised,
    "activity": lambda one: one.last_active or dt.date.min,
}
"""Each puts first those whom a coach is looking for."""


def roster_of(group: Group) -> list[Student]:
    students, fraction = group.students, fixable_fraction()
    this_week = practice_attempts().filter(player__in=students, made_at__gte=timezone.now() - WEEK)
    counted = (
        this_week.order_by()
        .values_list("player")
        .annotate(done=Count("*"), right=Count("correct", filter=Q(correct=True)))
    )
    practice = {row[0]: row[1:] for row in counted}
    newest = practice_attempts().filter(player=OuterRef("pk")).order_by("-made_at").values("made_at")[:1]
    last_answers = dict(students.order_by().values_list("pk", Subquery(newest)))
    unfinished = owed().filter(
        assignment__in=assignments_of(Group(group.coach)), student__in=students, finished=False
    )
    due_dates = defaultdict(list)
    for student, due, extended in unfinished.values_list("student", "assignment__due", "extended_to"):
        due_dates[student].append(extended or due)
    goals = WeeklyGoal.objects.filter(player__in=students, result__isnull=True)
    standings = {goal.player_id: standing_of(goal) for goal in goals}
    focuses = {one.player_id: one for one in Commitment.objects.filter(player__in=students).reverse()}
    roster, zone = [], timezone.get_current_timezone()
    for on_course in standings_of(students.select_related("summary")):
        user = on_course.player
        summary = summary_of(user)
        (done, right), last_answer = practice.get(user.pk, (0, 0)), last_answers.get(user.pk)
        days = [moment.astimezone(zone).date() for moment in (last_answer, user.last_login) if moment]
        days += [summary.last_game] if summary and summary.last_game else []
        focus = focuses.get(user.pk)
        coaching = priced(summary.habit_counts, fraction, focus.habit if focus else "") if summary else None
        roster.append(
            Student(
                user,
                summary,
                coaching,
                done,
                right,
                max(days, default=None),
                sum(due < user.today for due in due_dates[user.pk]),
                standings.get(user.pk),
                focus,
                on_course,
            )
        )
    return roster


def sifted(
    roster: Iterable[Student], *, sort: str = "", name: str = "", habit: str = "", attention: bool = False
) -> list[Student]:
    kept = (
        one
        for one in roster
        if name.casefold() in one.user.name.casefold()
        and (not habit or one.has_habit(habit))
        and (not attention or one.concerns)
    )
    return sorted(kept, key=lambda one: (ORDERS[sort or "attention"](one), one.user.name.casefold()))

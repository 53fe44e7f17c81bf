"""A player's drills: their schedules for the positions that are answered on the Practice page."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import QuerySet

from engine.drills.problem import Kind
from practice.kinds import kind_of
from practice.kinds.kind import Question
from practice.models import Exercise, Schedule
from practice.under_way import under_way


@dataclass(frozen=True)
class AskedDrill:
    schedule: Schedule
    question: Question


def drills_of(player_id: int) -> QuerySet[Schedule]:
    """Lines and live questions are left out, because each has a page of its own."""
    own = Schedule.objects.filter(player_id=player_id).select_related("exercise", "player")
    return own.exclude(exercise__kind__in=[Kind.LINE, Kind.LIVE]).order_by("pk")


def fresh_drills(player_id: int, habits: Collection[str]) -> QuerySet[Schedule]:
    """The drills that have never been answered. One whose game has gone is no longer offered."""
    fresh = drills_of(player_id).filter(exercise__habit__in=habits, answered_on=None)
    return fresh.exclude(exercise__source=Exercise.Source.GAME, exercise__game=None)


def fresh_on_theme(player_id: int, pattern: str) -> QuerySet[Schedule]:
    lent = drills_of(player_id).filter(exercise__source=Exercise.Source.LIBRARY)
    return lent.filter(exercise__pattern=pattern, answered_on=None)


def ask(schedule: Schedule) -> AskedDrill:
    return AskedDrill(schedule, kind_of(schedule.exercise).ask(under_way(schedule)))

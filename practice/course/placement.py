"""Finding a player's level: up to three positions from each, until two of one level are missed."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Max

from practice.course.exercises import PLACEMENT, exercises_of, give, keys_of
from practice.course.progress import Slot, slots_of
from practice.course.units import Level, Unit, course
from practice.models import Attempt, Placement, Schedule, UnitProgress
from practice.scheduling import bring_back

TO_DECIDE = 2
"""The right answers that pass a level, and the wrong ones that place the player in it."""


@dataclass(frozen=True)
class Placing:
    level: int
    next: Slot | None
    """The position to ask, or None when `level` is the result."""


def begin_placement(player_id: int) -> None:
    """Begin it, or begin it again."""
    exercises = [exercises_of(unit, PLACEMENT)[0] for level in course().levels for unit in _asked(level)]
    with transaction.atomic():
        give([player_id], exercises)
        newest = Attempt.objects.filter(schedule__player=player_id).aggregate(newest=Max("pk"))["newest"]
        Placement.objects.update_or_create(player_id=player_id, defaults={"asking_after": newest or 0})
        answered = Schedule.objects.filter(
            player_id=player_id, exercise__in=exercises, answered_on__isnull=False
        )
        for schedule in answered.select_related("player"):
            bring_back(schedule)


def placing_of(placement: Placement) -> Placing:
    number = 1
    for level in course().levels:
        keys = [keys_of(unit, PLACEMENT)[0] for unit in _asked(level)]
        slots, number = slots_of(placement.player_id, keys, placement.asking_after or 0), level.number
        marks = [slot.unaided for slot in slots]
        if marks.count(True) < TO_DECIDE:
            waiting = (slot for slot in slots if slot.unaided is None and marks.count(False) < TO_DECIDE)
            return Placing(number, next(waiting, None))
    return Placing(number, None)


def follow_placement(attempt: Attempt) -> None:
    if not attempt.exercise.course_key or attempt.exercise.unit:
        return
    placement = Placement.objects.filter(pk=attempt.schedule.player_id, asking_after__isnull=False).first()
    if placement and (placing := placing_of(placement)).next is None:
        place(placement.player_id, placing.level)


@transaction.atomic
def place(player_id: int, level: int) -> None:
    """Start the player from that level. Their unfinished units are kept, and no longer come first."""
    Placement.objects.update_or_create(player_id=player_id, defaults={"level": level, "asking_after": None})
    UnitProgress.objects.filter(player_id=player_id).update(touched=None)


def _asked(level: Level) -> list[Unit]:
    return [unit for key in level.file.placement if (unit := course().units.get(key))]

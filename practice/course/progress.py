"""A player's way through one unit: its exercises, then its check, which can be taken again."""

from dataclasses import dataclass

from django.db.models import Max, QuerySet
from django.utils import timezone

from accounts.locks import in_turn
from practice.course.exercises import CHECK, EXERCISE, MIRRORED, exercises_of, give, keys_of
from practice.course.units import CHECK_SIZE, Unit, course
from practice.models import Attempt, Schedule, UnitProgress
from practice.scheduling import bring_back

TO_PASS = 3
"""Of a check's four answers, those that must be right with no hint."""


@dataclass(frozen=True)
class Slot:
    """One exercise of a unit, for one player."""

    schedule: Schedule | None
    """None until the player has begun the unit, or since its file was edited."""
    unaided: bool | None
    """Whether it was right with no hint. None until it is answered."""


def exercise_slots(player_id: int, unit: Unit) -> list[Slot]:
    return slots_of(player_id, keys_of(unit, EXERCISE))


def check_slots(progress: UnitProgress, unit: Unit) -> list[Slot]:
    """The check that is under way, or the last that was taken."""
    return slots_of(progress.player_id, keys_of(unit, _check_part(progress)), progress.check_after)


def is_waiting_in(unit: Unit, schedule: Schedule) -> bool:
    """Whether going through the unit, as its file now is, would come to this exercise."""
    keys = keys_of(unit, EXERCISE) + keys_of(unit, CHECK)
    return schedule.answered_on is None and schedule.exercise.course_key in keys


def begin(player_id: int, unit: Unit) -> UnitProgress:
    """Give the player the unit's exercises, and make it the one that they are on. It can be done again."""
    exercises, check = exercises_of(unit, EXERCISE), exercises_of(unit, CHECK)
    with in_turn(f"course {player_id}"):
        progress = _row(player_id, unit.key)
        give([player_id], exercises + check + (exercises_of(unit, MIRRORED) if progress.checks_taken else []))
        _take_stock(progress, unit)
    return progress


def retake_check(player_id: int, unit: Unit) -> UnitProgress:
    """Begin the unit, and another check if the last was not passed."""
    progress = begin(player_id, unit)
    with in_turn(f"course {player_id}"):
        progress.refresh_from_db()
        if not progress.check_failed:
            return progress
        progress.check_failed = False
        progress.check_after = _answers(player_id).aggregate(newest=Max("pk"))["newest"] or 0
        progress.save(update_fields=["check_failed", "check_after"])
        for slot in check_slots(progress, unit):
            if slot.schedule:
                bring_back(slot.schedule)
    return progress


def follow_unit(attempt: Attempt) -> None:
    """Count an answer toward its unit, whether it was given there, as homework or in daily practice."""
    player_id = attempt.schedule.player_id
    if (unit := course().units.get(attempt.exercise.unit)) is None:
        return
    with in_turn(f"course {player_id}"):
        is_repeat = attempt.schedule.attempts.count() > 1
        _take_stock(_row(player_id, unit.key), unit, touching=not is_repeat)


def _take_stock(progress: UnitProgress, unit: Unit, *, touching: bool = True) -> None:
    """Count the first answers, and mark the check if all of it is answered."""
    first = [slot.unaided for slot in exercise_slots(progress.player_id, unit) if slot.unaided is not None]
    progress.answered, progress.unaided = len(first), sum(first)
    progress.touched = timezone.now() if touching else progress.touched
    marks = [slot.unaided for slot in check_slots(progress, unit) if slot.unaided is not None]
    if len(marks) == CHECK_SIZE and not (progress.done_at or progress.check_failed):
        progress.checks_taken += 1
        progress.check_failed = sum(marks) < TO_PASS
        progress.done_at = None if progress.check_failed else timezone.now()
    progress.save()


def _check_part(progress: UnitProgress) -> str:
    is_over = bool(progress.done_at or progress.check_failed)
    return MIRRORED if (progress.checks_taken - is_over) % 2 else CHECK


def _row(player_id: int, unit: str) -> UnitProgress:
    return UnitProgress.objects.get_or_create(player_id=player_id, unit=unit)[0]


def _answers(player_id: int) -> QuerySet[Attempt]:
    return Attempt.objects.filter(schedule__player=player_id)


def slots_of(player_id: int, keys: list[str], after: int = 0) -> list[Slot]:
    own = Schedule.objects.filter(player_id=player_id, exercise__course_key__in=keys)
    schedules = {one.exercise.course_key: one for one in own.select_related("exercise", "player")}
    newest_first = Attempt.objects.filter(schedule__in=own, pk__gt=after).order_by("-pk")
    first = {
        key: bool(correct and not helped)
        for key, correct, helped in newest_first.values_list(
            "schedule__exercise__course_key", "correct", "helped"
        )
    }
    return [Slot(schedules.get(key), first.get(key)) for key in keys]

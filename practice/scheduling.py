"""Asking FSRS on which day an exercise should come back."""

import datetime as dt

from django.utils import timezone
from fsrs import Card, Rating, Scheduler, State

from practice.course.exercises import EXERCISE, PLACEMENT, part_of
from practice.models import AnswerUnderWay, Attempt, Schedule

# With no learning steps nothing comes back on the same day, when only the answer would be remembered.
SCHEDULER = Scheduler(desired_retention=0.85, learning_steps=(), relearning_steps=(), enable_fuzzing=False)


def reschedule(schedule: Schedule, attempt: Attempt) -> None:
    """A quiet position does not come back, since the player would know that there is nothing to find.

    Nor does a library position that is solved at first sight: another of its pattern teaches more. Of
    the course, the misses and the checks come back, and nothing of the placement.
    """
    day = timezone.localdate(attempt.made_at, schedule.player.zone)
    rating = (Rating.Hard if attempt.helped else Rating.Good) if attempt.correct else Rating.Again
    card, _log = SCHEDULER.review_card(_card(schedule), rating, _midnight(day))
    has_others = schedule.exercise.from_library and schedule.exercise.pattern
    part = part_of(schedule.exercise)
    known = (has_others or part == EXERCISE) and rating == Rating.Good and schedule.answered_on is None
    schedule.stability, schedule.difficulty, schedule.answered_on = card.stability, card.difficulty, day
    schedule.due = None if schedule.exercise.quiet or known or part == PLACEMENT else card.due.date()
    schedule.save(update_fields=["stability", "difficulty", "answered_on", "due"])


def bring_back(schedule: Schedule) -> None:
    """Make it due today, to be answered from the start."""
    Schedule.objects.filter(pk=schedule.pk, answered_on__isnull=False).update(due=schedule.player.today)
    AnswerUnderWay.objects.filter(schedule=schedule).delete()


def _card(schedule: Schedule) -> Card:
    if schedule.answered_on is None:
        return Card(schedule.pk)
    return Card(
        schedule.pk,
        State.Review,
        stability=schedule.stability,
        difficulty=schedule.difficulty,
        last_review=_midnight(schedule.answered_on),
    )


def _midnight(day: dt.date) -> dt.datetime:
    """FSRS counts whole spans of 24 hours, so every answer is given to it at the same hour."""
    return dt.datetime.combine(day, dt.time(), dt.UTC)

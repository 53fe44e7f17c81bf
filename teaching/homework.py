"""An assignment from the student's side."""

import datetime as dt

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery

from accounts.models import CoachLink
from practice.drills import drills_of
from practice.models import Attempt, Schedule
from practice.scheduling import bring_back
from teaching.models import Homework

TIME_TO_REDO = dt.timedelta(days=3)


def in_force() -> QuerySet[Homework]:
    """Work is owed for as long as its coach, or any coach of its class, can see the student."""
    theirs = Q(coach=OuterRef("assignment__coach")) | Q(
        coach__coached_classes=OuterRef("assignment__classroom")
    )
    return Homework.objects.filter(assignment__withdrawn=False).filter(
        Exists(CoachLink.objects.filter(theirs, student=OuterRef("student")))
    )


def owed() -> QuerySet[Homework]:
    """The homework in force, less any assignment in which no position could be set."""
    return in_force().filter(assignment__goal__gt=0)


def homework_of(student_id: int) -> QuerySet[Homework]:
    """A student's homework with its counts, the soonest due first."""
    counted = (
        owed()
        .filter(student=student_id)
        .annotate(done=Count("answers"), right=Count("answers", filter=Q(answers__correct=True)))
    )
    return counted.select_related("assignment__coach").order_by("assignment__due", "pk")


def unanswered(homework: Homework) -> list[Schedule]:
    """The positions that are ready and still to do, in the coach's order, then those set again."""
    order = list(homework.assignment.positions.values_list("exercise", flat=True))
    asked = Q(exercise__set_positions__assignment=homework.assignment) & ~Q(
        pk__in=homework.answers.values("schedule")
    )
    again = Q(pk__in=homework.set_again.values("schedule"), due__lte=homework.student.today)
    # Own positions come round again, and only one that was answered since it was set again is done.
    again &= ~Q(Exists(homework.answers.filter(schedule=OuterRef("pk"), pk__gt=_newest_set_again(homework))))
    drills = drills_of(homework.student_id).filter(asked | again).distinct()
    return sorted(
        drills, key=lambda one: order.index(one.exercise_id) if one.exercise_id in order else len(order)
    )


@transaction.atomic
def set_again(homework: Homework, attempt: Attempt) -> None:
    """The answer stops counting, its position comes back at once, and the student has time to do it."""
    if not homework.answers.contains(attempt):
        return
    homework.answers.remove(attempt)
    homework.set_again.add(attempt)
    bring_back(attempt.schedule)
    if homework.due < (least := homework.student.today + TIME_TO_REDO):
        Homework.objects.filter(pk=homework.pk).update(extended_to=least)
    note_if_finished(homework)


def is_set_again(attempt: Attempt) -> bool:
    """Whether the coach has set this answer's exercise again, and the student has yet to redo it."""
    schedule = attempt.schedule
    is_redone = schedule.attempts.filter(pk__gt=attempt.pk).exists() or not schedule.is_open(
        schedule.player.today
    )
    return Homework.objects.filter(set_again=attempt).exists() and not is_redone


def hand_in(attempt: Attempt) -> None:
    """Count an answer toward each open assignment that asks for it."""
    schedule, habit = attempt.schedule, attempt.exercise.habit
    asking = owed().filter(student=schedule.player_id, finished=False)
    if habit:
        asking = asking.filter(assignment__habit=habit)
    else:
        its_own = Q(assignment__positions__exercise=schedule.exercise_id) | Q(set_again__schedule=schedule)
        asking = asking.filter(its_own).exclude(answers__schedule=schedule).distinct()
    for homework in asking:
        homework.answers.add(attempt)
        note_if_finished(homework)


def _newest_set_again(homework: Homework) -> Subquery:
    again = homework.set_again.filter(schedule=OuterRef("schedule"))
    return Subquery(again.order_by("-pk").values("pk")[:1])


def note_if_finished(homework: Homework) -> None:
    finished = 0 < homework.assignment.goal <= homework.answers.count()
    Homework.objects.filter(pk=homework.pk).update(finished=finished)

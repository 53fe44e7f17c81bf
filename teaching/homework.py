"""An assignment from the student's side."""

import datetime as dt

from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from accounts.models import CoachLink
from practice.day import is_open
from practice.models import Attempt, Drill
from teaching.models import Homework, SetPosition

TIME_TO_REDO = dt.timedelta(days=3)


def in_force() -> QuerySet[Homework]:
    """Work is owed for as long as its coach, or any coach of its class, can see the student."""
    theirs = Q(coach=OuterRef("assignment__coach")) | Q(
        coach__coached_classes=OuterRef("assignment__classroom")
    )
    return Homework.objects.filter(Exists(CoachLink.objects.filter(theirs, student=OuterRef("student"))))


def owed() -> QuerySet[Homework]:
    """Without an assignment in which no position could be set."""
    return in_force().filter(assignment__goal__gt=0)


def homework_of(student_id: int) -> QuerySet[Homework]:
    """Soonest due first."""
    counted = (
        owed()
        .filter(student=student_id)
        .annotate(done=Count("answers"), right=Count("answers", filter=Q(answers__correct=True)))
    )
    return counted.select_related("assignment__coach").order_by("assignment__due", "pk")


def unanswered(homework: Homework) -> list[Drill]:
    """The positions that are ready and still to do, in the coach's order, and those that were set again."""
    ready = homework.assignment.positions.filter(state=SetPosition.State.READY)
    fens = list(ready.exclude(fen__in=homework.answers.values("drill__fen")).values_list("fen", flat=True))
    drills = Drill.objects.filter(player_id=homework.student_id, habit="", fen__in=fens)
    again = Drill.objects.filter(attempts__in=homework.set_again.all()).exclude(habit="").distinct()
    return [*sorted(drills, key=lambda drill: fens.index(drill.fen)), *filter(is_open, again.order_by("pk"))]


@transaction.atomic
def set_again(homework: Homework, attempt: Attempt) -> None:
    """The answer stops counting, its position comes back at once, and the student has time to do it."""
    if not homework.answers.contains(attempt):
        return
    homework.answers.remove(attempt)
    homework.set_again.add(attempt)
    Drill.objects.filter(pk=attempt.drill_id).update(due=timezone.now(), progress={})
    if homework.due < (least := timezone.localdate() + TIME_TO_REDO):
        Homework.objects.filter(pk=homework.pk).update(extended_to=least)
    note_if_finished(homework)


def is_set_again(attempt: Attempt) -> bool:
    """And not yet answered anew."""
    return Homework.objects.filter(set_again=attempt).exists() and is_open(attempt.drill)


def hand_in(attempt: Attempt) -> None:
    """Count an answer toward each open assignment that asks for it."""
    drill = attempt.drill
    asking = owed().filter(student=drill.player_id, finished=False, assignment__habit=drill.habit)
    if not drill.habit:
        asking = asking.filter(assignment__positions__fen=drill.fen).exclude(answers__drill=drill)
    for homework in asking:
        homework.answers.add(attempt)
        note_if_finished(homework)


def note_if_finished(homework: Homework) -> None:
    finished = 0 < homework.assignment.goal <= homework.answers.count()
    Homework.objects.filter(pk=homework.pk).update(finished=finished)

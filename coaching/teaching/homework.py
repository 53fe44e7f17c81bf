"""An assignment from the student's side."""

from django.db.models import Count, F, Q, QuerySet

from coaching.models import Attempt, Drill, Homework, SetPosition


def in_force() -> QuerySet[Homework]:
    """Work from a former coach is no longer owed."""
    return Homework.objects.filter(assignment__coach__student_links__student=F("student"))


def homework_of(student_id: int) -> QuerySet[Homework]:
    """Soonest due first."""
    counted = (
        in_force()
        .filter(student=student_id)
        .annotate(done=Count("answers"), right=Count("answers", filter=Q(answers__correct=True)))
    )
    return counted.select_related("assignment__coach").order_by("assignment__due", "pk")


def unanswered(homework: Homework) -> list[Drill]:
    """The set positions that are ready and still to do, in the coach's order."""
    ready = homework.assignment.positions.filter(state=SetPosition.State.READY)
    fens = list(ready.exclude(fen__in=homework.answers.values("drill__fen")).values_list("fen", flat=True))
    drills = Drill.objects.filter(player_id=homework.student_id, habit="", fen__in=fens)
    return sorted(drills, key=lambda drill: fens.index(drill.fen))


def hand_in(attempt: Attempt) -> None:
    """Count an answer toward each open assignment that asks for it."""
    drill = attempt.drill
    owed = in_force().filter(student=drill.player_id, finished=False, assignment__habit=drill.habit)
    if not drill.habit:
        owed = owed.filter(assignment__positions__fen=drill.fen).exclude(answers__drill=drill)
    for homework in owed:
        homework.answers.add(attempt)
        note_if_finished(homework)


def note_if_finished(homework: Homework) -> None:
    Homework.objects.filter(pk=homework.pk).update(
        finished=homework.answers.count() >= homework.assignment.goal
    )

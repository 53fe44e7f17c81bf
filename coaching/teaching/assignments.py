"""Setting work, and scoring its positions."""

import datetime as dt
from collections.abc import Iterable, Sequence

import chess
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.models import User
from accounts.refusal import Refused
from coaching.models import Assignment, Drill, Homework, SetPosition
from coaching.practice.preparing import problem_columns
from coaching.reviews.running import engine_for_job
from coaching.reviews.tagging import TOPICS
from coaching.teaching.group import Group
from coaching.teaching.homework import note_if_finished
from engine.drills.composing import set_chosen_problem
from engine.drills.problem import Problem
from games.notation import board_after
from jobs.queue import enqueue
from jobs.worker import Postponed

HABIT_GOAL = 10
MOST_POSITIONS = 30
MOST_WAITING = 90
"""Positions that one coach may have waiting for the engine."""


@transaction.atomic
def assign(
    group: Group,
    students: Sequence[User],
    due: dt.date,
    title: str = "",
    habit: str = "",
    fens: Iterable[str] = (),
) -> Assignment:
    positions = list(dict.fromkeys(_position(fen, place) for place, fen in enumerate(fens, 1)))
    waiting = SetPosition.objects.filter(assignment__coach=group.coach, state=SetPosition.State.WAITING)
    if bool(habit) == bool(positions):
        raise Refused(_("Choose either a habit or some positions."))
    if len(positions) > MOST_POSITIONS:
        raise Refused(_("An assignment can have at most %(limit)d positions.") % {"limit": MOST_POSITIONS})
    if positions and waiting.count() + len(positions) > MOST_WAITING:
        raise Refused(_("The engine is still scoring your other positions. Try again in a minute."))
    if not students:
        raise Refused(_("Choose at least one student."))
    if due < timezone.localdate():
        raise Refused(_("The due date has passed."))
    assignment = Assignment.objects.create(
        coach=group.coach,
        classroom=group.classroom,
        title=title or (TOPICS[habit].title if habit else _("Positions to solve")),
        habit=habit,
        goal=len(positions) or HABIT_GOAL,
        due=due,
    )
    Homework.objects.bulk_create(Homework(assignment=assignment, student=one) for one in set(students))
    SetPosition.objects.bulk_create(SetPosition(assignment=assignment, fen=fen) for fen in positions)
    if positions:
        enqueue("assignment", assignment.pk, group.coach.pk)
    return assignment


def assignments_of(group: Group) -> QuerySet[Assignment]:
    """The coaches of a class share its assignments."""
    if group.classroom:
        return group.classroom.assignments.all()
    return Assignment.objects.filter(
        Q(coach=group.coach, classroom=None) | Q(classroom__in=group.coach.coached_classes.all())
    )


def homework_seen_by(coach: User, assignment: Assignment) -> QuerySet[Homework]:
    homework = assignment.homework.filter(student__in=students_of(coach)).order_by(
        "student__first_name", "pk"
    )
    return homework.select_related("student").prefetch_related("answers__drill")


def score_next_position(assignment_id: int) -> None:
    """The job: score one position for everyone, then go back in line."""
    waiting = SetPosition.objects.filter(assignment_id=assignment_id, state=SetPosition.State.WAITING)
    if position := waiting.first():
        with engine_for_job() as engine:
            _hand_out(position, set_chosen_problem(engine, position.fen))
        raise Postponed(0)


@transaction.atomic
def _hand_out(position: SetPosition, problem: Problem | None) -> None:
    state = SetPosition.State.READY if problem else SetPosition.State.UNFAIR
    if not SetPosition.objects.filter(pk=position.pk, state=SetPosition.State.WAITING).update(state=state):
        return
    assignment = position.assignment
    assignment.goal = assignment.positions.exclude(state=SetPosition.State.UNFAIR).count()
    assignment.save(update_fields=["goal"])
    for homework in assignment.homework.all():
        if problem is None:
            note_if_finished(homework)
            continue
        drill, created = Drill.objects.get_or_create(
            player_id=homework.student_id, habit="", fen=position.fen, defaults=problem_columns(problem)
        )
        if not created and drill.memory:
            Drill.objects.filter(pk=drill.pk).update(due=timezone.now())


def _position(text: str, place: int) -> str:
    """People paste a FEN bare, in quotes, or as a PGN tag."""
    fen = text.strip().removeprefix("[FEN").strip(' "[]“”\ufeff')
    try:
        board: chess.Board = board_after(" ".join(fen.split()))
        if board.legal_moves.count() < 2 or board.is_game_over():
            raise ValueError(_("There is no move to choose there."))
    except ValueError as error:
        raise Refused(_("Position %(place)d: %(fault)s") % {"place": place, "fault": error}) from None
    board.fullmove_number = min(board.fullmove_number, 999)
    return board.fen()

"""Setting work, and who sees it."""

import datetime as dt
from collections.abc import Iterable, Sequence
from itertools import islice

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.locks import in_turn
from accounts.models import User
from accounts.refusal import Refused
from coaching.reviews.tagging import TOPICS
from games.fen import read_fen
from jobs.queue import enqueue
from practice.course.exercises import CHECK, EXERCISE, exercises_of
from practice.course.progress import begin
from practice.course.units import Unit
from practice.models import Attempt, Schedule
from teaching.group import Group
from teaching.homework import in_force, note_if_finished, set_again
from teaching.lessons.chapter_tree import task_of
from teaching.library_topics import LEVELS, library_topics, positions_on
from teaching.models import Assignment, Homework, Lesson, SetPosition
from teaching.notes import comment_on

HABIT_GOAL = 10
MOST_POSITIONS = 30
MOST_WAITING = 90
"""Positions that one coach may have waiting for the engine."""
USUAL_TIME = dt.timedelta(days=7)


def usual_due() -> dt.date:
    return timezone.localdate() + USUAL_TIME


def assign(
    group: Group,
    students: Sequence[User],
    due: dt.date,
    title: str = "",
    habit: str = "",
    fens: Iterable[str] = (),
    level: int | None = None,
) -> Assignment:
    """Set an assignment. With a level, the library gives everyone the same positions on the habit."""
    unique = dict.fromkeys(_position(fen, place) for place, fen in enumerate(fens, 1))
    if bool(habit) == bool(unique):
        raise Refused(_("Choose either a habit or some positions."))
    if habit and habit not in TOPICS and level is None:
        level = LEVELS[0]
    title = title or library_topics().get(habit, _("Positions to solve"))
    if habit and level is not None:
        unique = dict.fromkeys(
            one.fen for one in islice(positions_on(habit, level, _set_before(students)), HABIT_GOAL)
        )
        if not unique:
            raise Refused(_("These students have had all that the library has on this."))
        fields = {"topic": habit, "level": level}
    else:
        fields = {"habit": habit}
    return _create(group, students, [SetPosition(fen=fen) for fen in unique], title=title, due=due, **fields)


def assign_lesson(
    lesson: Lesson, group: Group, due: dt.date | None = None, chapters: Iterable[int] | None = None
) -> tuple[Assignment, list[str]]:
    """Returns it with the titles of the chapters left out: exact copies, and those with no move to choose."""
    positions, left_out = dict[tuple[str, bool], SetPosition](), []
    for chapter in lesson.chapters.all() if chapters is None else lesson.chapters.filter(pk__in=chapters):
        task = task_of(chapter.pgn, plies=1)
        board = task.node.board()
        if not task.has_move_to_find or (chapter.pgn, chapter.play_out) in positions:
            left_out.append(chapter.title)
        else:
            positions[chapter.pgn, chapter.play_out] = SetPosition(
                fen=board.fen(), pgn=chapter.pgn, play_out=chapter.play_out
            )
    if not positions:
        raise Refused(_("The lesson needs at least one position with a move to find."))
    due = due or usual_due()
    return _create(
        group, list(group.students), list(positions.values()), title=lesson.title, due=due
    ), left_out


def assign_unit(unit: Unit, group: Group, students: Sequence[User], due: dt.date) -> Assignment:
    """Set a unit's exercises and check, which need no engine. Answers that were given before count.

    A student who has it as homework from this class or coach already is left out.
    """
    exercises = exercises_of(unit, EXERCISE) + exercises_of(unit, CHECK)
    with in_turn(f"unit homework {unit.key}"):
        earlier = in_force().filter(assignment__in=assignments_of(group), assignment__unit=unit.key)
        has_it = set(earlier.values_list("student", flat=True))
        new = [one for one in students if one.pk not in has_it]
        if students and not new:
            raise Refused(_("They all have this unit as homework already."))
        positions = [
            SetPosition(fen=one.fen, exercise=one, state=SetPosition.State.READY) for one in exercises
        ]
        assignment = _create(group, new, positions, due, title=unit.title, unit=unit.key)
        for homework in assignment.homework.all():
            begin(homework.student_id, unit)
            given = Attempt.objects.filter(
                schedule__player=homework.student_id, schedule__exercise__in=exercises
            )
            homework.answers.set({one.schedule_id: one for one in given.reverse()}.values())
            note_if_finished(homework)
    return assignment


def assignments_of(group: Group) -> QuerySet[Assignment]:
    """The coaches of a class share its assignments. Its list has the coach's own for its students too."""
    own, standing = Q(coach=group.coach, classroom=None), Assignment.objects.filter(withdrawn=False)
    if group.classroom:
        theirs = Homework.objects.filter(assignment=OuterRef("pk"), student__in=group.students)
        return standing.filter(Q(classroom=group.classroom) | (own & Q(Exists(theirs))))
    return standing.filter(own | Q(classroom__in=group.coach.coached_classes.all()))


@transaction.atomic
def change_due(assignment: Assignment, due: dt.date) -> None:
    """A student who was given longer than that keeps their own date."""
    _check_due(due)
    assignment.due = due
    assignment.save(update_fields=["due"])
    assignment.homework.filter(extended_to__lte=due).update(extended_to=None)


@transaction.atomic
def withdraw(assignment: Assignment) -> None:
    """Nothing more is owed. The answers that were given stay, with their notes."""
    Assignment.objects.filter(pk=assignment.pk).update(withdrawn=True)
    assignment.positions.filter(state=SetPosition.State.WAITING).delete()
    its_own = Schedule.objects.filter(exercise__set_positions__assignment=assignment, answered_on=None)
    # The course's exercises are the student's own, whether or not they are homework.
    its_own = its_own.filter(exercise__course_key=None)
    its_own.exclude(exercise__set_positions__assignment__withdrawn=False).delete()


def homework_seen_by(coach: User, assignment: Assignment) -> QuerySet[Homework]:
    homework = in_force().filter(assignment=assignment, student__in=students_of(coach))
    homework = homework.order_by("student__first_name", "pk").select_related("student", "assignment")
    return homework.prefetch_related(
        "answers__schedule__exercise", "answers__notes", "set_again__schedule__exercise", "set_again__notes"
    )


@transaction.atomic
def return_answer(coach: User, assignment: Assignment, answer_id: int, text: str, *, again: bool) -> None:
    """Comment on a student's answer, set it again, or both."""
    seen = homework_seen_by(coach, assignment).prefetch_related(None)
    homework = seen.filter(Q(answers__pk=answer_id) | Q(set_again__pk=answer_id)).first()
    if homework is None:
        raise Refused(_("That is not an answer to this assignment."))
    if not (text := text.replace("\0", "").strip()) and not again:
        raise Refused(_("A note needs some text."))
    answer = Attempt.objects.get(pk=answer_id)
    if text:
        comment_on(answer, coach, text)
    if again:
        set_again(homework, answer)


@transaction.atomic
def _create(
    group: Group, students: Sequence[User], positions: Sequence[SetPosition], due: dt.date, **fields: object
) -> Assignment:
    waiting = SetPosition.objects.filter(assignment__coach=group.coach, state=SetPosition.State.WAITING)
    if len(positions) > MOST_POSITIONS:
        raise Refused(_("An assignment can have at most %(limit)d positions.") % {"limit": MOST_POSITIONS})
    unscored = sum(one.exercise is None for one in positions)
    if unscored and waiting.count() + unscored > MOST_WAITING:
        raise Refused(_("The engine is still scoring your other positions. Try again in a minute."))
    if not students:
        raise Refused(_("Choose at least one student."))
    _check_due(due)
    assignment = Assignment.objects.create(
        coach=group.coach, classroom=group.classroom, goal=len(positions) or HABIT_GOAL, due=due, **fields
    )
    Homework.objects.bulk_create(Homework(assignment=assignment, student=one) for one in set(students))
    for position in positions:
        position.assignment = assignment
    SetPosition.objects.bulk_create(positions)
    if unscored:
        enqueue("assignment", assignment.pk, group.coach.pk)
    return assignment


def _check_due(due: dt.date) -> None:
    if due < timezone.localdate():
        raise Refused(_("The due date has passed."))


def _set_before(students: Sequence[User]) -> set[str]:
    return set(
        SetPosition.objects.filter(
            assignment__homework__student__in=students, assignment__withdrawn=False
        ).values_list("fen", flat=True)
    )


def _position(text: str, place: int) -> str:
    try:
        board = read_fen(text)
        if board.legal_moves.count() < 2 or board.is_game_over():
            raise Refused(_("There is no move to choose there."))
    except ValueError as error:
        raise Refused(_("Position %(place)d: %(fault)s") % {"place": place, "fault": error}) from None
    return board.fen()

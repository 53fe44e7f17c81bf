"""What the coach does in a live lesson."""

from dataclasses import asdict, replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.refusal import Refused
from teaching.group import Group
from teaching.live.attending import ANNOUNCED_FOR, changing
from teaching.live.board import LiveBoard, moved_to, opening_board
from teaching.live.questions import ask_everyone
from teaching.models import Follower, Lesson, LiveLesson, LogEntry

Mode = LiveLesson.Mode


@transaction.atomic
def start_teaching(lesson: Lesson, group: Group) -> LiveLesson:
    """Starting again goes back to the one under way. Another lesson for the same people ends."""
    if not (group.classroom or group.student):
        raise Refused(_("Choose a class or a student."))
    Lesson.objects.select_for_update().filter(pk=lesson.pk).first()
    if (first := lesson.chapters.first()) is None:
        raise Refused(_("The lesson needs at least one position."))
    audience = {"classroom": None if group.student else group.classroom, "student": group.student}
    for live in LiveLesson.objects.filter(lesson__coach=group.coach, **audience).exclude(mode=Mode.ENDED):
        if live.lesson_id == lesson.pk and timezone.now() - live.started < ANNOUNCED_FOR:
            return live
        end_teaching(live)
    return lesson.taught.create(chapter=first, board=asdict(opening_board(first)), **audience)


def lead(
    live: LiveLesson,
    *,
    chapter: int | None = None,
    moves: list[str] | None = None,
    mode: str | None = None,
    student: int | None = None,
    **shown: Any,
) -> None:
    """`shown` are the board's `shapes`, `flipped` and `revealed`. A new position ends a question."""
    with changing(live):
        board = before = LiveBoard(**live.board)
        if chapter is not None:
            live.chapter = live.lesson.chapters.filter(pk=chapter).first()
            if live.chapter is None:
                raise Refused(_("That chapter has been deleted meanwhile."))
            board, live.mode = opening_board(live.chapter), Mode.FOLLOW
        if moves is not None and moves != board.moves:
            board = moved_to(board, moves, live.chapter)
        if board.fen != before.fen and live.mode in (Mode.ASKING, Mode.SHOWN):
            live.mode = Mode.FOLLOW
        live.board = asdict(replace(board, **shown))
        if mode:
            _change_mode(live, mode, student)


def end_teaching(live: LiveLesson) -> None:
    """It goes into the lesson log of each student who came."""
    if live.mode == Mode.ENDED:
        return
    with changing(live):
        live.mode, lesson = Mode.ENDED, live.lesson
        day = timezone.localdate(live.started)
        LogEntry.objects.bulk_create(
            LogEntry(student=one.student, coach=lesson.coach, day=day, text=lesson.title, lesson=lesson)
            for one in named_followers(live)
        )


def named_followers(live: LiveLesson) -> QuerySet[Follower]:
    """Those who let this coach see them."""
    followers = live.followers.filter(student__in=students_of(live.lesson.coach))
    return followers.select_related("student").order_by("student__first_name", "student__username")


def _change_mode(live: LiveLesson, mode: str, student: int | None) -> None:
    if mode == Mode.HANDED:
        if not named_followers(live).filter(student=student or 0).exists():
            raise Refused(_("Choose a student who has joined."))
        live.handed_to_id, live.handed_white = student, LiveBoard(**live.board).white_to_move
    elif mode == Mode.ASKING and live.mode != Mode.ASKING:
        ask_everyone(live)
    elif mode == Mode.SHOWN and live.mode not in (Mode.ASKING, Mode.SHOWN):
        raise Refused(_("Ask everyone first."))
    live.mode = mode

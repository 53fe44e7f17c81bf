"""Who may enter a live lesson, and what a student can do there."""

import datetime as dt
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict
from uuid import UUID

import chess
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Classroom, CoachLink, Membership, User
from accounts.refusal import Refused
from teaching.live.board import LiveBoard, moved_to
from teaching.live.questions import answer_question
from teaching.models import LiveLesson

ANNOUNCED_FOR = dt.timedelta(hours=4)
"""After which a lesson that nobody ended is no longer offered to students."""


def open_to(user: User) -> QuerySet[LiveLesson]:
    """Its class and that class's coaches, or its one student and their coach, for as long as they are so."""
    return LiveLesson.objects.filter(_attends(user) | _coaches(user)).select_related("lesson")


def taught_by(coach: User) -> QuerySet[LiveLesson]:
    return open_to(coach).filter(lesson__coach=coach)


def attended_by(student: User) -> QuerySet[LiveLesson]:
    return LiveLesson.objects.filter(_attends(student))


def under_way(lives: QuerySet[LiveLesson]) -> QuerySet[LiveLesson]:
    lately = lives.filter(started__gt=timezone.now() - ANNOUNCED_FOR)
    return lately.exclude(mode=LiveLesson.Mode.ENDED).select_related("lesson__coach")


def is_pupil(user: User, live: LiveLesson) -> bool:
    return attended_by(user).filter(pk=live.pk).exists()


@contextmanager
def changing(live: LiveLesson) -> Iterator[None]:
    """One change at a time, on the newest state. Followers see it at their next look."""
    with transaction.atomic():
        if not (row := LiveLesson.objects.select_for_update().filter(pk=live.pk)).exists():
            raise Refused(_("This lesson has ended."))
        live.refresh_from_db(from_queryset=row)
        if live.mode == LiveLesson.Mode.ENDED:
            raise Refused(_("This lesson has ended."))
        yield
        live.version += 1
        live.save()


def join(user: User, key: UUID) -> LiveLesson:
    """A coach who watches is not counted."""
    live = get_object_or_404(open_to(user), key=key)
    is_new = live.mode != LiveLesson.Mode.ENDED and not live.followers.filter(student=user).exists()
    if is_new and is_pupil(user, live):
        with changing(live):
            live.followers.get_or_create(student=user)
    return live


def may_move(user: User, live: LiveLesson) -> bool:
    if live.mode == LiveLesson.Mode.HANDED:
        return live.handed_to_id == user.pk and LiveBoard(**live.board).white_to_move == live.handed_white
    return live.mode == LiveLesson.Mode.ASKING and is_pupil(user, live)


def play(student: User, live: LiveLesson, fen: str, move: str) -> None:
    """An answer, which can be changed until answers are shown, or a move on everyone's board."""
    with changing(live):
        board = LiveBoard(**live.board)
        if fen != board.fen or not may_move(student, live):
            raise Refused(_("The coach has moved on."))
        if move == chess.Move.null().uci():
            raise Refused(_("Only the coach can pass."))
        if live.mode == LiveLesson.Mode.ASKING:
            live.followers.get_or_create(student=student)
            answer_question(student, live, moved_to(board, [*board.moves, move], None).moves[-1])
        else:
            live.board = asdict(moved_to(board, [*board.moves, move], live.chapter))


def _attends(user: User) -> Q:
    in_class = Membership.objects.filter(student=user, classroom=OuterRef("classroom"))
    linked = CoachLink.objects.filter(student=user, coach=OuterRef("lesson__coach"))
    return Q(Exists(in_class)) | Q(Exists(linked), student=user)


def _coaches(user: User) -> Q:
    of_class = Classroom.coaches.through.objects.filter(user=user, classroom=OuterRef("classroom"))
    linked = CoachLink.objects.filter(coach=user, student=OuterRef("student"))
    return Q(Exists(of_class)) | Q(Exists(linked), lesson__coach=user)

"""Who may enter a live lesson, and what a student can do there."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from uuid import UUID

import chess
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Classroom, CoachLink, Membership, User
from accounts.refusal import Refused
from push.notices import notify
from schemas.stored import to_plain
from teaching.live.board import board_of, moved_to
from teaching.live.questions import answer_question
from teaching.models import Follower, LiveLesson
from teaching.models.lessons import ANNOUNCED_FOR


def open_to(user: User) -> QuerySet[LiveLesson]:
    """Its class and that class's coaches, or its one student and their coach, for as long as they are so.

    Whoever followed it can see that it has ended.
    """
    followed = Q(
        Exists(Follower.objects.filter(student=user, live=OuterRef("pk"))), mode=LiveLesson.Mode.ENDED
    )
    return LiveLesson.objects.filter(_attends(user) | _coaches(user) | followed)


def taught_by(coach: User) -> QuerySet[LiveLesson]:
    return open_to(coach).filter(coach=coach)


def attended_by(student: User) -> QuerySet[LiveLesson]:
    return LiveLesson.objects.filter(_attends(student))


def under_way(lives: QuerySet[LiveLesson]) -> QuerySet[LiveLesson]:
    lately = lives.filter(started__gt=timezone.now() - ANNOUNCED_FOR)
    return lately.exclude(mode=LiveLesson.Mode.ENDED).select_related("coach")


def is_pupil(user: User, live: LiveLesson) -> bool:
    return attended_by(user).filter(pk=live.pk).exists()


@contextmanager
def changing(live: LiveLesson, *, led: bool = True) -> Iterator[None]:
    """One change at a time, on the newest state. Students are sent the state only if it was `led`."""
    with transaction.atomic():
        if not (row := LiveLesson.objects.select_for_update().filter(pk=live.pk)).exists():
            raise Refused(_("This lesson has ended."))
        live.refresh_from_db(from_queryset=row)
        if live.mode == LiveLesson.Mode.ENDED:
            raise Refused(_("This lesson has ended."))
        yield
        live.version += 1
        if led:
            live.led_version = live.version
        live.save()
        # Sixty students who each heard of every other's answer would hold the whole site up.
        for feed in ("lesson", "answers") if led else ("answers",):
            notify(feed, live.key)


def join(user: User, key: UUID) -> LiveLesson:
    """A coach who watches is not counted."""
    live = get_object_or_404(open_to(user), key=key)
    is_new = live.mode != LiveLesson.Mode.ENDED and not live.followers.filter(student=user).exists()
    if is_new and is_pupil(user, live):
        with changing(live, led=False):
            live.followers.get_or_create(student=user)
    return live


def pupils_of(live: LiveLesson) -> QuerySet[User]:
    one = Q(pk=live.student_id, coach_links__coach=live.coach_id) if live.student_id else Q(pk=None)
    return User.objects.filter(Q(memberships__classroom=live.classroom_id) if live.classroom_id else one)


def may_move(user: User, live: LiveLesson, *, pupil: bool) -> bool:
    if live.mode == LiveLesson.Mode.HANDED:
        return live.handed_to_id == user.pk and board_of(live).white_to_move == live.handed_white
    return live.mode == LiveLesson.Mode.ASKING and pupil


def play(student: User, live: LiveLesson, fen: str, move: str) -> None:
    """An answer, which can be changed until answers are shown, or a move on everyone's board."""
    board, mode = board_of(live), live.mode
    is_answer = mode == LiveLesson.Mode.ASKING
    if fen != board.fen or not may_move(student, live, pupil=is_pupil(student, live)):
        raise Refused(
            _("This lesson has ended.") if mode == LiveLesson.Mode.ENDED else _("The coach has moved on.")
        )
    if move == chess.Move.null().uci():
        raise Refused(_("Only the coach can pass."))
    if is_answer:
        after = moved_to(replace(board, start=fen), [move], None)
    else:
        after = moved_to(board, [*board.moves, move], live.chapter)
    seen = live.chapter_id, live.handed_to_id, mode, fen
    with changing(live, led=not is_answer):
        if seen != (live.chapter_id, live.handed_to_id, live.mode, board_of(live).fen):
            raise Refused(_("The coach has moved on."))
        if is_answer:
            live.followers.get_or_create(student=student)
            answer_question(student, live, after.moves[-1])
        else:
            live.board = to_plain(after)


def _attends(user: User) -> Q:
    in_class = Membership.objects.filter(student=user, classroom=OuterRef("classroom"))
    linked = CoachLink.objects.filter(student=user, coach=OuterRef("coach"))
    return Q(Exists(in_class)) | Q(Exists(linked), student=user)


def _coaches(user: User) -> Q:
    of_class = Classroom.coaches.through.objects.filter(user=user, classroom=OuterRef("classroom"))
    linked = CoachLink.objects.filter(coach=user, student=OuterRef("student"))
    return Q(Exists(of_class)) | Q(Exists(linked), coach=user)

"""What the coach does in a live lesson."""

from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.models import Classroom, CoachLink, User
from accounts.refusal import Refused
from practice.models import Attempt
from schemas.stored import to_plain
from teaching.group import Group
from teaching.live.attending import changing
from teaching.live.board import board_of, moved_to, opening_board
from teaching.live.questions import past_answers, question_on
from teaching.models import Chapter, Follower, Lesson, LiveLesson, LogEntry
from teaching.models.lessons import ANNOUNCED_FOR

Mode = LiveLesson.Mode


def start_teaching(lesson: Lesson, group: Group) -> LiveLesson:
    """Starting again goes back to the one under way. Another lesson for the same people ends."""
    if not (group.classroom or group.student):
        raise Refused(_("Choose a class or a student."))
    if (first := lesson.chapters.first()) is None:
        raise Refused(_("The lesson needs at least one position."))
    board = to_plain(opening_board(first))
    people = {
        "coach": group.coach,
        "classroom": None if group.student else group.classroom,
        "student": group.student,
    }
    with transaction.atomic():
        Lesson.objects.select_for_update().filter(pk=lesson.pk).first()
        for live in LiveLesson.objects.filter(**people).exclude(mode=Mode.ENDED):
            if live.lesson_id == lesson.pk and timezone.now() - live.started < ANNOUNCED_FOR:
                return live
            end_teaching(live)
        return lesson.taught.create(title=lesson.title, chapter=first, board=board, **people)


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
    # The chapter is read before the write, which every follower's answer waits for.
    board, taught, seen_chapter = board_of(live), live.chapter, live.chapter_id
    if chapter is not None:
        if (taught := Chapter.objects.filter(lesson=live.lesson_id, pk=chapter).first()) is None:
            raise Refused(_("That chapter has been deleted meanwhile."))
        board = opening_board(taught)
    if moves is not None and moves != board.moves:
        board = moved_to(board, moves, taught)
    question = question_on(board, taught) if mode == Mode.ASKING else None
    with changing(live):
        before = board_of(live)
        if chapter is not None:
            live.chapter, live.mode = taught, Mode.FOLLOW
        elif live.chapter_id != seen_chapter or (question and moves is None and board.fen != before.fen):
            raise Refused(_("The board has changed meanwhile. Try again."))
        elif moves is None or moves == before.moves:
            board = before
        if board.fen != before.fen and live.mode in (Mode.ASKING, Mode.SHOWN):
            live.mode = Mode.FOLLOW
        live.board = to_plain(replace(board, **shown))
        if question and live.mode != Mode.ASKING:
            question.save()
            live.questions.create(exercise=question)
        if mode:
            _change_mode(live, mode, student)


def end_teaching(live: LiveLesson) -> None:
    """It goes into the lesson log of each student who came."""
    if live.mode == Mode.ENDED:
        return
    with changing(live):
        live.mode, day = Mode.ENDED, timezone.localdate(live.started, live.coach.zone)
        LogEntry.objects.bulk_create(
            LogEntry(student=one.student, coach=live.coach, day=day, text=live.title, lesson=live.lesson)
            for one in named_followers(live)
        )


def end_lessons(lives: QuerySet[LiveLesson]) -> None:
    for live in lives.exclude(mode=Mode.ENDED).select_for_update():
        end_teaching(live)


def end_lessons_for_class(classroom: Classroom, coach: User) -> None:
    """The coach is leaving the class, after which nobody could end these."""
    end_lessons(LiveLesson.objects.filter(classroom=classroom, coach=coach))


def end_lessons_for_student(link: CoachLink) -> None:
    end_lessons(LiveLesson.objects.filter(student=link.student_id, coach=link.coach_id))


def answers_given(live: LiveLesson) -> QuerySet[Attempt]:
    """The answers of the students whom the coach may see, question by question."""
    answers = past_answers(students_of(live.coach)).filter(schedule__exercise__asked__live=live)
    return answers.order_by("schedule__exercise", "schedule__player__first_name")


def named_followers(live: LiveLesson) -> QuerySet[Follower]:
    """Those who let this coach see them."""
    followers = live.followers.filter(student__in=students_of(live.coach))
    return followers.select_related("student").order_by("student__first_name", "student__username")


def _change_mode(live: LiveLesson, mode: str, student: int | None) -> None:
    if mode == Mode.HANDED:
        if not named_followers(live).filter(student=student or 0).exists():
            raise Refused(_("Choose a student who has joined."))
        live.handed_to_id, live.handed_white = student, board_of(live).white_to_move
    elif mode == Mode.SHOWN and live.mode not in (Mode.ASKING, Mode.SHOWN):
        raise Refused(_("Ask everyone first."))
    live.mode = mode

"""Asking everyone in a live lesson for a move, and keeping their answers."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from accounts.models import User
from engine.drills.problem import Kind
from practice.answering import take_answer
from practice.kinds.kind import Answer
from practice.kinds.live import live_problem
from practice.models import Attempt, Exercise, Schedule
from teaching.lessons.chapter_tree import is_answer, node_after, tree_of
from teaching.live.board import LiveBoard
from teaching.models import AskedQuestion, Chapter, LiveLesson
from teaching.models.lessons import ANNOUNCED_FOR


def question_on(board: LiveBoard, chapter: Chapter | None) -> Exercise:
    """An unsaved exercise. Its right answers are the chapter's, if the board is on one of its lines."""
    node = node_after(tree_of(chapter.pgn), board.moves) if chapter else None
    answers = [child.move.uci() for child in node.variations if is_answer(child)] if node else []
    return Exercise.posing(live_problem(board.fen, board.question, answers), Exercise.Source.COACH)


def answer_question(student: User, live: LiveLesson, move: str) -> None:
    exercise = live.questions.select_related("exercise").latest("pk").exercise
    take_answer(Schedule.objects.get_or_create(player=student, exercise=exercise)[0], Answer(move))


def answers_in_hand(live: LiveLesson) -> QuerySet[Attempt]:
    """The answers to the question that is being asked or shown."""
    if live.mode not in (LiveLesson.Mode.ASKING, LiveLesson.Mode.SHOWN):
        return Attempt.objects.none()
    return Attempt.objects.filter(schedule__exercise__in=live.questions.reverse().values("exercise")[:1])


def past_answers(students: Iterable[User]) -> QuerySet[Attempt]:
    """The students' live answers, but for those that they can still change, whose marks would tell."""
    later = AskedQuestion.objects.filter(live=OuterRef("live"), pk__gt=OuterRef("pk"))
    still_open = AskedQuestion.objects.filter(
        ~Exists(later), live__mode=LiveLesson.Mode.ASKING, live__started__gt=timezone.now() - ANNOUNCED_FOR
    )
    answers = Attempt.objects.filter(schedule__player__in=students, schedule__exercise__kind=Kind.LIVE)
    answers = answers.exclude(schedule__exercise__in=still_open.values("exercise"))
    return answers.select_related("schedule__exercise", "schedule__player")

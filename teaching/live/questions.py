"""Asking everyone in a live lesson for a move, and keeping their answers."""

from django.db.models import QuerySet

from accounts.models import User
from practice.answering import take_answer
from practice.kinds.kind import Answer
from practice.kinds.live import live_problem
from practice.models import Attempt, Exercise, Schedule
from teaching.lessons.chapter_tree import is_answer, node_after, tree_of
from teaching.live.board import LiveBoard
from teaching.models import LiveLesson


def ask_everyone(live: LiveLesson) -> None:
    """The right answers are the chapter's, if the board is still on one of its lines."""
    board = LiveBoard(**live.board)
    node = node_after(tree_of(live.chapter.pgn), board.moves) if live.chapter else None
    answers = [child.move.uci() for child in node.variations if is_answer(child)] if node else []
    exercise = Exercise.posing(live_problem(board.fen, board.question, answers), Exercise.Source.COACH)
    exercise.save()
    live.questions.create(exercise=exercise)


def answer_question(student: User, live: LiveLesson, move: str) -> None:
    exercise = live.questions.select_related("exercise").latest("pk").exercise
    take_answer(Schedule.objects.get_or_create(player=student, exercise=exercise)[0], Answer(move))


def answers_in_hand(live: LiveLesson) -> QuerySet[Attempt]:
    """The answers to the question that is being asked or shown."""
    if live.mode not in (LiveLesson.Mode.ASKING, LiveLesson.Mode.SHOWN):
        return Attempt.objects.none()
    return Attempt.objects.filter(schedule__exercise__in=live.questions.reverse().values("exercise")[:1])

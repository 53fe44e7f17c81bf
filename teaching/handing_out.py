"""The job that scores an assignment's positions, and makes an exercise of each for its students."""

from django.db import transaction
from django.db.models import QuerySet

from coaching.reviews.running import engine_for_job
from engine.drills.composing import kind_for, set_chosen_problem
from engine.drills.problem import Script
from engine.drills.scripted import MOST_PLIES, set_scripted_problem
from engine.uci.stockfish import Stockfish
from games.pgn.tree import words_of
from jobs.worker import MoreToDo
from practice.library.lending import library_exercise
from practice.models import Exercise, Schedule
from teaching.homework import note_if_finished
from teaching.lessons.chapter_tree import is_answer, playable_line, task_of
from teaching.library_topics import positions_on
from teaching.models import Assignment, SetPosition

State = SetPosition.State
MOST_TRIED = 60
"""Library positions, in search of an assignment's ten."""


def score_next_position(assignment_id: int) -> MoreToDo | None:
    """Score one position for everyone, then go back in line."""
    if position := _waiting(assignment_id).first():
        with engine_for_job() as engine:
            _hand_out(position, _exercise(engine, position))
        return MoreToDo()
    return None


def script_of(pgn: str) -> Script:
    """A chapter's question, its answers and the coach's words on each move."""
    task, lines, comments = task_of(pgn), dict[tuple[str, ...], None](), {}
    for moves, node in task.walk(MOST_PLIES):
        if words := words_of(node):
            comments[" ".join(moves)] = words
        on_a_line = len(moves) == 1 or any(line[: len(moves) - 1] == moves[:-1] for line in lines)
        if len(moves) % 2 and on_a_line and is_answer(node):
            line = (*moves, *playable_line(node))[:MOST_PLIES]
            lines[line[: len(line) - (len(line) + 1) % 2]] = None
    return Script(task.own_question, tuple(lines), comments)


def _exercise(engine: Stockfish, position: SetPosition) -> Exercise | None:
    """An unsaved exercise, or None if the position has no fair answer."""
    topic, level = position.assignment.topic, position.assignment.level or 0
    library = positions_on(topic, level) if topic else ()
    if known := next((one for one in library if one.fen == position.fen), None):
        exercise = library_exercise(engine, known, kind_for(topic))
        return exercise if exercise.kind else None
    if position.pgn:
        problem = set_scripted_problem(
            engine, position.fen, script_of(position.pgn), play_out=position.play_out
        )
    else:
        problem = set_chosen_problem(engine, position.fen)
    return Exercise.posing(problem, Exercise.Source.COACH) if problem else None


@transaction.atomic
def _hand_out(position: SetPosition, exercise: Exercise | None) -> None:
    if not _waiting(position.assignment_id).select_for_update().filter(pk=position.pk).exists():
        return
    assignment = position.assignment
    position.exercise, position.state = exercise, State.READY if exercise else State.UNFAIR
    if exercise:
        exercise.save()
        students = assignment.homework.values_list("student", flat=True)
        Schedule.objects.bulk_create(Schedule(player_id=student, exercise=exercise) for student in students)
    elif assignment.topic:
        _add_a_spare(assignment)
    position.save()
    assignment.goal = assignment.positions.exclude(state=State.UNFAIR).count()
    assignment.save(update_fields=["goal"])
    for homework in () if exercise else assignment.homework.all():
        note_if_finished(homework)


def _waiting(assignment_id: int) -> QuerySet[SetPosition]:
    return SetPosition.objects.filter(assignment_id=assignment_id, state=State.WAITING)


def _add_a_spare(assignment: Assignment) -> None:
    tried = set(assignment.positions.values_list("fen", flat=True))
    spare = next(positions_on(assignment.topic, assignment.level or 0, tried), None)
    if spare and len(tried) < MOST_TRIED:
        assignment.positions.create(fen=spare.fen)

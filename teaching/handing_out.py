"""The job that scores an assignment's positions, and gives each student a drill of each."""

import chess.pgn
from django.db import transaction
from django.utils import timezone

from coaching.reviews.running import engine_for_job
from engine.drills.composing import set_chosen_problem
from engine.drills.problem import Problem, Script
from engine.drills.scripted import MOST_PLIES, set_scripted_problem
from engine.uci.stockfish import Stockfish
from games.pgn.tree import words_of
from jobs.worker import MoreToDo
from practice.library.choosing import set_from_library
from practice.models import Drill
from practice.preparing import problem_columns
from teaching.homework import note_if_finished
from teaching.lessons.chapter_tree import exercise_of, playable_line
from teaching.library_topics import positions_on
from teaching.models import Assignment, SetPosition

State = SetPosition.State
PRAISE = {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BRILLIANT_MOVE}
MOST_TRIED = 60
"""Library positions, in search of an assignment's ten."""


def score_next_position(assignment_id: int) -> MoreToDo | None:
    """Score one position for everyone, then go back in line."""
    if position := SetPosition.objects.filter(assignment_id=assignment_id, state=State.WAITING).first():
        with engine_for_job() as engine:
            _hand_out(position, _problem(engine, position))
        return MoreToDo()
    return None


def script_of(pgn: str) -> Script:
    """The main line is the answer, and so is a side line that starts with a move marked !."""
    exercise, lines, comments = exercise_of(pgn), dict[tuple[str, ...], None](), {}
    for moves, node in exercise.walk(MOST_PLIES):
        if words := words_of(node):
            comments[" ".join(moves)] = words
        on_a_line = len(moves) == 1 or any(line[: len(moves) - 1] == moves[:-1] for line in lines)
        if len(moves) % 2 and on_a_line and (node.is_main_variation() or node.nags & PRAISE):
            line = (*moves, *playable_line(node))[:MOST_PLIES]
            lines[line[: len(line) - (len(line) + 1) % 2]] = None
    return Script(exercise.own_question, tuple(lines), comments)


def _problem(engine: Stockfish, position: SetPosition) -> Problem | None:
    topic, level = position.assignment.topic, position.assignment.level or 0
    if position.pgn:
        return set_scripted_problem(engine, position.fen, script_of(position.pgn), play_out=position.play_out)
    if topic and (
        known := next((one for one in positions_on(topic, level) if one.fen == position.fen), None)
    ):
        return set_from_library(engine, known, topic)
    return set_chosen_problem(engine, position.fen)


@transaction.atomic
def _hand_out(position: SetPosition, problem: Problem | None) -> None:
    waiting = SetPosition.objects.filter(pk=position.pk, state=State.WAITING)
    if not waiting.update(state=State.READY if problem else State.UNFAIR):
        return
    assignment = position.assignment
    if problem is None and assignment.topic:
        _add_a_spare(assignment)
    assignment.goal = assignment.positions.exclude(state=State.UNFAIR).count()
    assignment.save(update_fields=["goal"])
    columns = {"from_library": bool(assignment.topic), **problem_columns(problem)}
    for homework in assignment.homework.all():
        if problem is None:
            note_if_finished(homework)
            continue
        drill, _new = Drill.objects.update_or_create(
            player_id=homework.student_id, habit="", fen=position.fen, defaults=columns | {"progress": {}}
        )
        if drill.memory:
            Drill.objects.filter(pk=drill.pk).update(due=timezone.now())


def _add_a_spare(assignment: Assignment) -> None:
    tried = set(assignment.positions.values_list("fen", flat=True))
    spare = next(positions_on(assignment.topic, assignment.level or 0, tried), None)
    if spare and len(tried) < MOST_TRIED:
        assignment.positions.create(fen=spare.fen)

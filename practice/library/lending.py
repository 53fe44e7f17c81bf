"""Making exercises of library positions, and lending them to players."""

from collections.abc import Iterable
from dataclasses import replace

from django.db import transaction

from accounts.models import User
from coaching.reviews.running import engine_for_job
from engine.drills.composing import set_problem
from engine.drills.forms import set_as
from engine.drills.problem import Kind, Problem
from engine.drills.punishing import as_anothers_mistake, set_punishment
from engine.drills.scoring import options_of, score_moves
from engine.uci.stockfish import Stockfish
from games.notation import board_after
from games.store import lock_games_of
from practice.library.shipped import LibraryPosition
from practice.models import Exercise, Schedule

LIBRARY = Exercise.Source.LIBRARY


def lend_next(
    player_id: int,
    positions: Iterable[LibraryPosition],
    kind: Kind,
    *,
    habit: str = "",
    pattern: str = "",
    follows: Schedule | None = None,
) -> bool:
    """Give the player the first of the positions that is fair and, if one is named, shows `pattern`.

    A position is scored once for each habit, and all players share the exercise. At most one is scored
    here, so nothing may have been lent yet. False when no position is left.
    """
    for position in positions:
        shared = Exercise.objects.filter(
            source=LIBRARY, habit=habit or position.habit, fen=position.fen
        ).first()
        exercise = shared or _scored(position, kind, habit or position.habit)
        if exercise.kind and pattern in ("", exercise.pattern):
            _schedule(player_id, exercise, follows)
            return True
        if not shared:
            return True
    return False


def positions_had(player_id: int) -> set[str]:
    return set(Schedule.objects.filter(player_id=player_id).values_list("exercise__fen", flat=True))


def library_exercise(engine: Stockfish, position: LibraryPosition, kind: Kind) -> Exercise:
    """An unsaved exercise, of `kind` if the position allows, and of no kind if it has no fair answer."""
    if (problem := _set(engine, position, kind)) is None:
        return Exercise(source=LIBRARY, fen=position.fen)
    exercise = Exercise.posing(problem, LIBRARY, last_move=position.last_move or "")
    if not (position.played or position.before):
        exercise.pattern, exercise.difficulty = position.pattern, problem.difficulty and position.difficulty
    return exercise


def _set(engine: Stockfish, position: LibraryPosition, kind: Kind) -> Problem | None:
    if position.goal:
        engine.new_game()
        board = board_after(position.fen)
        return Problem(
            Kind.PLAYOUT, position.fen, options_of(board, score_moves(engine, board)), goal=position.goal
        )
    if position.before and position.last_move:
        problem = set_punishment(engine, position.before, position.last_move)
        problem = problem and as_anothers_mistake(problem)
        timed = kind if kind in (Kind.QUICK, Kind.SLOW) else Kind.PUNISH
        return problem and replace(problem, kind=timed)
    if kind == Kind.SAFE:
        return set_as(engine, position.fen, kind, position.played) or _set(engine, position, Kind.MOVE)
    return set_problem(engine, position.fen, kind, position.played)


def _scored(position: LibraryPosition, kind: Kind, habit: str) -> Exercise:
    with engine_for_job() as engine:
        exercise = library_exercise(engine, position, kind)
    exercise.habit = habit
    exercise.save()
    return exercise


@transaction.atomic
def _schedule(player_id: int, exercise: Exercise, follows: Schedule | None) -> None:
    lock_games_of(player_id)
    if not User.objects.filter(pk=player_id).exists():
        return
    missed = Schedule.objects.filter(pk__in=[follows.pk] if follows else [])
    Schedule.objects.get_or_create(
        player_id=player_id, exercise=exercise, defaults={"follows": missed.first()}
    )
    missed.update(wants_follow_up=False)

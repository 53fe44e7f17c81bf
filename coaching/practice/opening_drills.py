"""Finding the move behind each opening leak, and making a drill of it."""

from collections.abc import Sequence

import chess
import msgspec
from django.db import transaction
from django.urls import reverse

from coaching.models import Drill
from coaching.practice.preparing import problem_columns
from coaching.reviews.running import engine_for_job
from engine.drills.composing import WORTH_SAVING
from engine.drills.problem import Grade, Kind, Problem
from engine.drills.scoring import GOOD_ENOUGH, options_of, score_moves
from engine.uci.stockfish import Stockfish
from games.models import Game
from games.notation import board_after
from games.store import lock_games_of
from jobs.worker import Postponed
from openings.diagnosis import Diagnosis
from openings.leaks import HabitualMove, Leak
from openings.models import StoredDiagnosis
from openings.stored import diagnoses_of, repertoire_of

HABIT = "opening_prep"
SCREENING_NODES = 40_000
MOST_SUSPECTS = 2


def diagnose_next(player_id: int) -> None:
    """The job: examine one more leak, then go back in line."""
    repertoire, done = repertoire_of(player_id), diagnoses_of(player_id)
    waiting = [leak for leak in repertoire.leaks if leak.key not in done] if repertoire else []
    if not waiting:
        return
    leak = max(waiting, key=lambda one: one.firm)
    with engine_for_job() as engine:
        found = examine(engine, leak.habitual)
    _store(player_id, leak, found)
    if len(waiting) > 1:
        raise Postponed(0, turn=len(done) + 1)


def examine(engine: Stockfish, habits: Sequence[HabitualMove]) -> tuple[HabitualMove, Problem] | None:
    """The repeated move that has cost most in all; if all are sound, the last that the player relies on."""
    drops = {habit: _drop(engine, habit) for habit in habits}
    suspects = [habit for habit, drop in drops.items() if drop is not None and drop > GOOD_ENOUGH]
    for habit in sorted(suspects, key=lambda one: -one.times * (drops[one] or 0))[:MOST_SUSPECTS]:
        if (problem := _problem(engine, habit)).played:
            return habit, problem
    playable = [habit for habit, drop in drops.items() if drop is not None]
    last = max(playable, key=lambda habit: (len(habit.line), habit.times), default=None)
    return (last, _problem(engine, last)) if last else None


def _drop(engine: Stockfish, habit: HabitualMove) -> float | None:
    """In win chance. None where there is no choice, or the damage was done earlier."""
    board, move = board_after(chess.STARTING_FEN, habit.line), chess.Move.from_uci(habit.move)
    engine.new_game()
    best = engine.search(board, SCREENING_NODES)[0]
    if best.chance < WORTH_SAVING or board.legal_moves.count() < 2:
        return None
    if best.moves[0] == move:
        return 0
    return best.chance - engine.search(board, SCREENING_NODES, searchmoves=[move])[0].chance


def _problem(engine: Stockfish, habit: HabitualMove) -> Problem:
    board = board_after(chess.STARTING_FEN, habit.line)
    engine.new_game()
    options = options_of(board, score_moves(engine, board, [chess.Move.from_uci(habit.move)]))
    at_fault = options[habit.move].grade != Grade.GOOD
    return Problem(Kind.MOVE, board.fen(), options, habit.move if at_fault else None)


@transaction.atomic
def _store(player_id: int, leak: Leak, found: tuple[HabitualMove, Problem] | None) -> None:
    lock_games_of(player_id)
    repertoire = repertoire_of(player_id)
    if repertoire is None or all(one.key != leak.key for one in repertoire.leaks):
        return
    stands = found and Game.objects.filter(pk=found[0].game, player_id=player_id).exists()
    diagnosis = _with_drill(player_id, *found) if found and stands else None
    StoredDiagnosis.objects.update_or_create(
        player_id=player_id, leak=leak.key, defaults={"encoded": msgspec.json.encode(diagnosis).decode()}
    )


def _with_drill(player_id: int, habit: HabitualMove, problem: Problem) -> Diagnosis:
    # A drill that is there already keeps its schedule.
    drill, _ = Drill.objects.update_or_create(
        player_id=player_id,
        habit=HABIT,
        fen=problem.fen,
        defaults={"game_id": habit.game, "ply": len(habit.line), "quiet": False, **problem_columns(problem)},
    )
    played = problem.options[habit.move]
    return Diagnosis(
        line=habit.line,
        played=habit.move,
        times=habit.times,
        game=habit.game,
        better=problem.accepted[0] if problem.played else None,
        chance_lost=round(problem.best.chance - played.chance, 1),
        why=played.why,
        phrases=played.phrases,
        practice_url=reverse("coaching:drill", args=[drill.pk]),
    )

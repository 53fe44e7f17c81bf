"""The job that repairs a repertoire and examines its leaks, making a drill of each mistake."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.db import transaction

from coaching.reviews.running import engine_for_job
from engine.drills.composing import WORTH_SAVING
from engine.drills.fairness import only_mate
from engine.drills.problem import Grade, Kind, Problem
from engine.drills.scoring import GOOD_ENOUGH, options_of, score_moves
from engine.uci.stockfish import Stockfish
from games.models import Game
from games.notation import board_after
from games.store import lock_games_of
from jobs.worker import MoreToDo
from openings.club.table import club_table
from openings.diagnosis import Diagnosis
from openings.leaks import HabitualMove, Leak
from openings.models import StoredDiagnosis, StoredRepairs
from openings.repairs.choosing import Adviser
from openings.repairs.finding import find_repairs
from openings.repairs.repair import Repair, repair_in
from openings.repertoire import Repertoire
from openings.scoring import score_some
from openings.stored import diagnoses_of, repairs_of, repertoire_of, suspects_key, unrepaired_colours
from practice.own_positions import store_own
from schemas.stored import to_json

HABIT = "opening_prep"
SCREENING_NODES = 40_000
MOST_SUSPECTS = 2


def diagnose_next(player_id: int) -> MoreToDo | None:
    """The job: repair one colour or examine one leak that has no repair, then go back in line."""
    if (repertoire := repertoire_of(player_id)) is None:
        return None
    if colours := unrepaired_colours(player_id, repertoire):
        _repair(player_id, repertoire, colours[0])
        return MoreToDo()
    done = diagnoses_of(player_id)
    waiting = [leak for leak in repertoire.leaks if leak.key not in done]
    if not waiting:
        return None
    leak = max(waiting, key=lambda one: one.firm)
    if repair := repair_in(leak, repairs_of(player_id, leak.white)):
        _store(player_id, leak, repair)
    else:
        with engine_for_job() as engine:
            _store(player_id, leak, examine(engine, leak.habitual))
    if len(waiting) > 1:
        return MoreToDo(turn=len(done) + 1)
    return None


def score_tree(player_id: int) -> MoreToDo | None:
    """The job: score some more of the tree's moves, then go back in line."""
    with engine_for_job() as engine:
        if score_some(player_id, engine):
            return MoreToDo(turn=1)
    return None


def _repair(player_id: int, repertoire: Repertoire, white: bool) -> None:
    with engine_for_job() as engine:
        repairs = find_repairs(
            Adviser(engine, club_table(), repertoire.rating), repertoire.suspects_as(white)
        )
        problems = [_problem(engine, _habit(one)) for one in repairs]
    with transaction.atomic():
        lock_games_of(player_id)
        if (now := repertoire_of(player_id)) is None or suspects_key(now, white) != suspects_key(
            repertoire, white
        ):
            return
        for at, (repair, problem) in enumerate(zip(repairs, problems, strict=True)):
            if problem.played and _stands(player_id, _habit(repair)):
                repairs[at] = replace(repair, practice_url=_drill_url(player_id, _habit(repair), problem))
        columns = {"made_from": suspects_key(now, white), "encoded": to_json(repairs, list[Repair])}
        StoredRepairs.objects.update_or_create(player_id=player_id, white=white, defaults=columns)
        keys = [leak.key for leak in now.leaks if leak.white == white and repair_in(leak, repairs)]
        StoredDiagnosis.objects.filter(player_id=player_id, leak__in=keys).delete()


def _habit(repair: Repair) -> HabitualMove:
    suspect = repair.suspect
    return HabitualMove(suspect.line, repair.played, suspect.played.results.games, suspect.source)


def _stands(player_id: int, habit: HabitualMove) -> bool:
    return Game.objects.filter(pk=habit.game, player_id=player_id).exists()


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
    """The win chance that a habitual move loses.

    None where there is no choice, or the damage came earlier.
    """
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
    return only_mate(Problem(Kind.MOVE, board.fen(), options, habit.move if at_fault else None))


@transaction.atomic
def _store(player_id: int, leak: Leak, found: Repair | tuple[HabitualMove, Problem] | None) -> None:
    lock_games_of(player_id)
    repertoire = repertoire_of(player_id)
    if repertoire is None or all(one.key != leak.key for one in repertoire.leaks):
        return
    if isinstance(found, Repair):
        diagnosis: Diagnosis | None = _from_repair(found)
    else:
        diagnosis = _with_drill(player_id, *found) if found and _stands(player_id, found[0]) else None
    StoredDiagnosis.objects.update_or_create(
        player_id=player_id, leak=leak.key, defaults={"encoded": to_json(diagnosis, Diagnosis | None)}
    )


def _from_repair(repair: Repair) -> Diagnosis:
    habit = _habit(repair)
    return Diagnosis(
        line=habit.line,
        played=habit.move,
        times=habit.times,
        game=habit.game,
        better=repair.better,
        chance_lost=repair.chance_lost,
        why="",
        phrases=repair.reason_phrases,
        practice_url=repair.practice_url,
    )


def _drill_url(player_id: int, habit: HabitualMove, problem: Problem) -> str:
    game = Game.objects.get(pk=habit.game, player_id=player_id)
    return store_own(game, len(habit.line), HABIT, problem).get_absolute_url()


def _with_drill(player_id: int, habit: HabitualMove, problem: Problem) -> Diagnosis:
    played = problem.options[habit.move]
    # The words of any other move say what it achieves, which is no reason to give it up.
    fails = played.grade == Grade.WRONG
    return Diagnosis(
        line=habit.line,
        played=habit.move,
        times=habit.times,
        game=habit.game,
        better=problem.accepted[0] if problem.played else None,
        chance_lost=round(problem.best.chance - played.chance, 1),
        why=played.why if fails else "",
        phrases=played.phrases if fails else (),
        practice_url=_drill_url(player_id, habit, problem),
    )

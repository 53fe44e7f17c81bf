"""Positions for the practice tests, each with the move that was played in it."""

import json
from functools import cache

import chess

from accounts.models import User
from coaching.reviews.worker_engine import worker_engine
from engine.drills.forms import set_as
from engine.drills.problem import Grade, Kind, Option, Problem
from engine.habits import HABITS
from practice.answering import take_answer
from practice.kinds.kind import Answer
from practice.models import Exercise, Schedule

BISHOP_ATTACKED = "r2qkbnr/ppp2ppp/2n5/4p3/4P1b1/3B1N1P/PPP2PP1/RNBQK2R b KQkq - 0 6", "a7a6"
BISHOP_ATTACKED_LATER = BISHOP_ATTACKED[0].replace(" 0 6", " 0 8"), "a7a6"
"""Its move number makes the candidate the safe one."""
TWO_MATES_OR_LOST = "6k1/5ppp/8/8/8/8/5rr1/RR5K w - - 0 30", "b1g1"
ROOK_FORK = "r3k3/pp3ppp/8/1N6/8/8/PP3PPP/6K1 w - - 0 25", "g1f1"
MATE_OR_QUEEN = "6k1/5ppp/8/8/8/1q6/P4PPP/3R2K1 w - - 0 30", "h2h3"
"""Rd8 is mate, and axb3 wins the queen."""
MATE_IN_TWO = "r5k1/5ppp/8/8/8/8/3R1PPP/3R2K1 w - - 0 25"
LUCENA = "1K1k4/1P6/8/8/8/8/r7/2R5 w - - 0 1", "c1c2"
PAWN_ENDING = "7k/8/8/1P6/8/8/8/K7 w - - 0 60", None
QUEEN_ENDING = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60", "g1g6"


@cache
def problem(position, kind):
    return set_as(worker_engine(), position[0], kind, position[1])


def schedule_of(player, problem, habit="", source=Exercise.Source.LIBRARY, **origin):
    exercise = Exercise.posing(
        problem, Exercise.Source.GAME if "game" in origin else source, habit=habit, **origin
    )
    exercise.save()
    return Schedule.objects.create(player=player, exercise=exercise)


def add_drill(player, position, kind, habit="threat_response", **origin):
    return schedule_of(player, problem(position, kind), habit, **origin)


def unscored_drill(player, habit, fen=chess.STARTING_FEN, move="e2e4", quiet=False, **origin):
    """One with a single good move, for tests that need no engine."""
    options = {move: Option(Grade.GOOD, 50, (move,))}
    return schedule_of(player, Problem(Kind.MOVE, fen, options, quiet=quiet), habit, **origin)


def solve(drill):
    return take_answer(drill, Answer(drill.exercise.problem.accepted[0], seconds=20))


def set_for_browser(name):
    """Prints the address of a drill of each kind."""
    player = User.objects.get(username=name)
    kinds = {
        "fork": (ROOK_FORK, Kind.MOVE),
        "cut": (BISHOP_ATTACKED, Kind.MOVE),
        "threat": (BISHOP_ATTACKED, Kind.THREAT),
        "quick": (BISHOP_ATTACKED, Kind.QUICK),
        "slow": (BISHOP_ATTACKED, Kind.SLOW),
        "playout": (PAWN_ENDING, Kind.PLAYOUT),
        "tapped": (BISHOP_ATTACKED, Kind.THREAT),
        "safe": (BISHOP_ATTACKED, Kind.SAFE),
    }
    drills = {
        key: add_drill(player, *kind, habit.key)
        for (key, kind), habit in zip(kinds.items(), HABITS, strict=False)
    }
    print(json.dumps({key: f"/practice/{drill.pk}/" for key, drill in drills.items()}))


def play_out(drill, moves, chance):
    """The grade after those moves, which leave the player that win chance. None while it goes on."""
    verdict = {"win_after": chance, "result": None, "mistake": False}
    outcome = take_answer(drill, Answer(moves[-1], moves[:-1], verdict=verdict))
    return outcome.mark.grade if hasattr(outcome, "mark") else None

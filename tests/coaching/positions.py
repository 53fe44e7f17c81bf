"""Positions for the practice tests, each with the move that was played in it."""

from functools import cache

from coaching.models import Drill
from coaching.practice.preparing import problem_columns
from coaching.reviews.worker_engine import worker_engine
from engine.drills.composing import set_problem

BISHOP_ATTACKED = "r2qkbnr/ppp2ppp/2n5/4p3/4P1b1/3B1N1P/PPP2PP1/RNBQK2R b KQkq - 0 6", "a7a6"
TWO_MATES_OR_LOST = "6k1/5ppp/8/8/8/8/5rr1/RR5K w - - 0 30", "b1g1"
QUEEN_ENDING = "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60", "g1g6"


@cache
def problem(position, kind):
    return set_problem(worker_engine(), position[0], kind, position[1])


def add_drill(player, position, kind, habit="threat_response", **fields):
    columns = problem_columns(problem(position, kind))
    return Drill.objects.create(player=player, habit=habit, **{"fen": position[0], **columns, **fields})

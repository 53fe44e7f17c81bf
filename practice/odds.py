"""How many of a player's peers would solve an exercise."""

from coaching.forecasts.odds import Odds, odds_at
from engine.drills.problem import Kind
from practice.models import Exercise


def exercise_odds(exercise: Exercise) -> Odds | None:
    """The odds of solving an exercise. `better` is the chance of any move that the exercise accepts."""
    game, problem = exercise.game, exercise.problem
    if game is None or problem.kind in (Kind.SAFE, Kind.PUNISH):
        return None
    return odds_at(game, exercise.ply, problem.accepted, problem.played)

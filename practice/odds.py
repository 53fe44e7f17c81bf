"""How many of a player's peers would solve an exercise."""

from django.db.models import QuerySet

from coaching.forecasts.odds import Odds, odds_at
from practice.models import Exercise, Schedule


def exercise_odds(exercise: Exercise) -> Odds | None:
    """The odds of solving an exercise. `better` is the chance of any move that the exercise accepts."""
    game, problem = exercise.game, exercise.problem
    return odds_at(game, exercise.ply, problem.accepted, problem.played) if game else None


def most_findable(drills: QuerySet[Schedule]) -> Schedule | None:
    """What most of the player's peers get right is the quickest to gain. Those with no forecast go last."""

    def findable(drill: Schedule) -> float:
        return odds.better if (odds := exercise_odds(drill.exercise)) else -1

    return max(drills.select_related("exercise__game__forecast"), key=findable, default=None)

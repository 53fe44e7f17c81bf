"""How many of a player's peers would solve a drill."""

from django.db.models import QuerySet

from coaching.forecasts.odds import Odds, odds_at
from practice.models import Drill


def drill_odds(drill: Drill) -> Odds | None:
    """`better` is the chance of any move that the drill accepts."""
    return (
        odds_at(drill.game, drill.ply, drill.problem.accepted, drill.problem.played) if drill.game else None
    )


def most_findable(drills: QuerySet[Drill]) -> Drill | None:
    """What most of the player's peers get right is the quickest to gain. Those with no forecast go last."""

    def findable(drill: Drill) -> float:
        return odds.better if (odds := drill_odds(drill)) else -1

    return max(drills.select_related("game__forecast"), key=findable, default=None)

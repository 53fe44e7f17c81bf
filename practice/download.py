"""All of a player's drills as one PGN file."""

from practice.drills import drills_of
from practice.export import drill_pgn
from practice.models import Exercise


def practice_pgn(player_id: int) -> str:
    drills = drills_of(player_id).filter(exercise__quiet=False).select_related("exercise__game")
    drills = drills.exclude(exercise__source=Exercise.Source.COURSE)
    exercises = (drill.exercise for drill in drills)
    return "".join(
        drill_pgn(one.habit, one.problem, one.game.record if one.game else None) for one in exercises
    )

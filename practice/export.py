"""A drill as PGN, for a study or another trainer."""

from coaching.reviews.tagging import TOPICS
from engine.drills.export import problem_pgn
from engine.drills.problem import Problem
from games.record import GameRecord
from translations import _


def drill_pgn(habit: str, problem: Problem, source: GameRecord | None) -> str:
    headers = {"Event": TOPICS[habit].title if habit else _("Set by a coach"), "Annotator": "EloCoach"}
    if source:
        headers |= {"White": source.white, "Black": source.black, "Site": source.url}
    if source and source.date:
        headers["Date"] = source.date.isoformat().replace("-", ".")
    return problem_pgn(problem, {name: value for name, value in headers.items() if value})

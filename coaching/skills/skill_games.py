"""Handing a reviewed game to the skills. The site and the terminal both do it here."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from coaching.forecasts.game_decisions import decisions_of
from engine.moves.decisions import USUAL_RATING
from engine.moves.model import shipped_weights
from engine.skills.games import JudgedMoves, SkillGame
from engine.skills.judging import judge_games
from games.perspective import Outcome, has_time_of_day
from games.record import GameRecord, Speed

POINTS = {Outcome.WIN.value: 1.0, Outcome.DRAW.value: 0.5, Outcome.LOSS.value: 0.0}
COLUMNS = ("outcome", "started", "speed", "site", "rating", "opponent_rating")
"""The searchable columns of a game that `skill_game` reads."""

Scanned = tuple[GameRecord, bool, Sequence[float | None]]
"""A game, whether the player had White, and their win chances from its review."""


def judge(games: Sequence[Scanned], unrated: int = USUAL_RATING) -> Iterator[JudgedMoves]:
    rows = [
        (
            decisions_of(record, unrated, [one if white or one is None else 100 - one for one in chances]),
            white,
        )
        for record, white, chances in games
    ]
    return judge_games(shipped_weights(), rows)


def skill_game(game_id: int, white: bool, columns: Mapping[str, Any], judged: JudgedMoves) -> SkillGame:
    started, ratings = columns["started"], (columns["rating"], columns["opponent_rating"])
    in_a_sitting = has_time_of_day(started) and columns["speed"] != Speed.DAILY
    return SkillGame(
        id=game_id,
        judged=judged,
        white=white,
        points=POINTS[columns["outcome"]],
        started=started if in_a_sitting else None,
        edge=ratings[0] - ratings[1] if all(ratings) else 0,
        speed=Speed(columns["speed"]).nearest_modelled,
        site=columns["site"],
    )

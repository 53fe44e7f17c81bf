"""Reading judged games back."""

from dataclasses import dataclass

from django.db.models import QuerySet

from coaching.models import HabitSlips, JudgedGame
from coaching.skills.skill_games import COLUMNS, skill_game
from engine.skills.games import JudgedMoves, SkillGame, in_sittings
from engine.skills.habit_slips import SlipCount
from games.models import Game
from jobs import owed
from schemas.stored import from_json

JUDGING = "skills"
"""The kind of job that judges moves."""
LEADS_TO_JUDGING = ("import", "plan_reviews", "review", "player_summary", JUDGING)
JUDGED_PART = 0.95
"""Losses are reviewed before wins, so a window with more gaps than this would overstate every weakness."""


@dataclass(frozen=True)
class StoredGames:
    """The judged games and those that wait, both in the order in which they were asked for."""

    judged: list[SkillGame]
    waiting: list[int]
    """The ids of those that have not been judged."""
    decisive_plies: dict[int, int | None]

    @property
    def is_ready(self) -> bool:
        return len(self.judged) >= JUDGED_PART * (len(self.judged) + len(self.waiting)) > 0


def stored_games(games: QuerySet[Game]) -> StoredGames:
    """Games must be newest first for their sittings to be numbered."""
    rows = list(games.values("pk", "as_white", "judged__encoded", "judged__decisive_ply", *COLUMNS))
    judged = [
        skill_game(row["pk"], row["as_white"], row, from_json(row["judged__encoded"], JudgedMoves))
        for row in rows
        if row["judged__encoded"]
    ]
    return StoredGames(
        judged=in_sittings(judged),
        waiting=[row["pk"] for row in rows if not row["judged__encoded"]],
        decisive_plies={row["pk"]: row["judged__decisive_ply"] for row in rows},
    )


def slips_by_game(games: QuerySet[Game]) -> dict[int, dict[str, SlipCount]]:
    """The slips of each game that has been judged, by habit."""
    judged = JudgedGame.objects.filter(game__in=games.values("pk"))
    found: dict[int, dict[str, SlipCount]] = {pk: {} for pk in judged.values_list("pk", flat=True)}
    for game, habit, *count in HabitSlips.objects.filter(judged__in=judged).values_list(
        "judged", "habit", "slips", "moves"
    ):
        found.setdefault(game, {})[habit] = SlipCount(*count)
    return found


def is_judging(player_id: int) -> bool:
    return owed.is_under_way(player_id, LEADS_TO_JUDGING)

"""A player's skills over a window of their stored games."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from coaching.skills.stored import StoredGames, is_judging, stored_games
from engine.skills.circumstances import Pattern, patterns_of
from engine.skills.diagnosis import Skill, Verdict, diagnose, leading
from engine.skills.sample import Sample
from games.models import Game

NEWEST_GAMES = 1000
JUDGED_PART = 0.95
"""Losses are reviewed before wins, so a window with more gaps than this would overstate every weakness."""
MOST_FINDINGS = 3


@dataclass(frozen=True)
class Profile:
    games: StoredGames
    working: bool
    """Whether more of these games are about to be judged."""

    @property
    def judged(self) -> int:
        return len(self.games.judged)

    @property
    def total(self) -> int:
        return self.judged + len(self.games.waiting)

    @property
    def is_ready(self) -> bool:
        return self.judged >= JUDGED_PART * self.total > 0

    @cached_property
    def skills(self) -> list[Skill]:
        return diagnose(self.games.judged) if self.is_ready else []

    @cached_property
    def weaknesses(self) -> list[Skill]:
        return leading(self.skills, Verdict.WEAKNESS)[:MOST_FINDINGS]

    @cached_property
    def strengths(self) -> list[Skill]:
        """The player's strengths, less those that are only the other side of a weakness."""
        told = {skill.measure.family for skill in self.weaknesses}
        return [one for one in leading(self.skills, Verdict.STRENGTH) if one.measure.family not in told][
            :MOST_FINDINGS
        ]

    @property
    def has_clocks(self) -> bool:
        return any(game.is_timed for game in self.games.judged)

    def skill(self, key: str) -> Skill | None:
        return next((skill for skill in self.skills if skill.measure.key == key), None)

    def patterns(self, habit: str, losses: list[int]) -> list[Pattern]:
        """Where a card's losses happen. Nothing is said until all of them have been judged."""
        if not set(losses) <= self._judged_ids:
            return []
        return patterns_of(self._sample, habit, {pk: self.games.decisive_plies[pk] for pk in losses})

    @cached_property
    def _judged_ids(self) -> set[int]:
        return {game.id for game in self.games.judged}

    @cached_property
    def _sample(self) -> Sample:
        return Sample(self.games.judged)


def profile_of(player_id: int, games: QuerySet[Game]) -> Profile:
    """A player's skills in those games, which come newest first."""
    # Asked first: if the work is done by then, the games that are read next hold all of it.
    judging = is_judging(player_id)
    stored = stored_games(games[:NEWEST_GAMES])
    return Profile(stored, judging and bool(stored.waiting))

"""A ladder's ratings, worked out afresh from its results. So a correction reaches all that followed."""

import datetime as dt
import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ratings.trueskill import Result, Rules, Skill, rate

DRIFT_DAYS = 30


@dataclass(frozen=True)
class Played:
    day: dt.date
    first: Sequence[int]
    """Players' ids. In a single game, White's."""
    second: Sequence[int]
    result: Result


@dataclass
class Career:
    skills: list[Skill] = field(default_factory=list)
    """The player's skill after each match."""
    last_day: dt.date | None = None
    wins: int = 0
    draws: int = 0
    losses: int = 0

    def skill_on(self, day: dt.date, rules: Rules) -> Skill:
        """Time away adds doubt, though never beyond the doubt about a stranger."""
        if self.last_day is None:
            return Skill(rules.mu, rules.sigma)
        last, away = self.skills[-1], max(0, (day - self.last_day).days)
        grown = math.sqrt(last.sigma**2 + rules.drift**2 * away / DRIFT_DAYS)
        return Skill(last.mu, max(last.sigma, min(grown, rules.sigma)))


def careers_from(matches: Iterable[Played], rules: Rules) -> defaultdict[int, Career]:
    """Each player's career, from matches that come oldest first."""
    careers: defaultdict[int, Career] = defaultdict(Career)
    for match in matches:
        sides = [[careers[player] for player in team] for team in (match.first, match.second)]
        first, second = ([career.skill_on(match.day, rules) for career in side] for side in sides)
        update = rate(first, second, match.result, rules)
        for side, skills, winning in zip(sides, update.teams, (Result.FIRST, Result.SECOND), strict=True):
            for career, skill in zip(side, skills, strict=True):
                career.skills.append(skill)
                career.last_day = match.day
                career.wins += match.result == winning
                career.draws += match.result == Result.DRAW
                career.losses += match.result not in (winning, Result.DRAW)
    return careers

"""A player's rating after each match, as a small plot. All plots of a ladder share one scale."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from ratings.ladder import Rung
from ratings.trueskill import Rules, Skill

MOST_POINTS = 80


@dataclass(frozen=True)
class Plot:
    """SVG points in a box of 100 by 100."""

    rating: str
    band: str
    """Around mu, one sigma either way."""


def plots_of(rungs: Sequence[Rung], rules: Rules) -> list[Plot | None]:
    start = Skill(rules.mu, rules.sigma)
    paths = [[start, *rung.career.skills] for rung in rungs]
    skills = [start, *(skill for path in paths for skill in path)]
    low = min(skill.conservative(max(1, rules.k)) for skill in skills)
    high = max(skill.conservative(-1) for skill in skills)

    def points(path: Sequence[Skill], k: float) -> list[str]:
        heights = (100 * (high - skill.conservative(k)) / (high - low) for skill in path)
        return [f"{100 * at / (len(path) - 1):.1f},{height:.1f}" for at, height in enumerate(heights)]

    thinned = (path[:: -math.ceil(len(path) / MOST_POINTS)][::-1] for path in paths)
    return [
        Plot(" ".join(points(path, rules.k)), " ".join(points(path, -1) + points(path, 1)[::-1]))
        if len(path) > 1
        else None
        for path in thinned
    ]

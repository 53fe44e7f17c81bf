"""Ladder ratings: Herbrich, Minka and Graepel's Bayesian update for two teams."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from statistics import NormalDist

from ratings import truncation

NORMAL = NormalDist()


class Result(StrEnum):
    FIRST = "first"
    DRAW = "draw"
    SECOND = "second"


@dataclass(frozen=True)
class Skill:
    mu: float
    """The best guess."""
    sigma: float
    """Its standard deviation."""

    def conservative(self, k: float) -> float:
        return self.mu - k * self.sigma


Team = Sequence[Skill]


@dataclass(frozen=True)
class Rules:
    mu: float = 25.0
    """A new player's."""
    sigma: float = 25 / 3
    """A new player's."""
    beta: float = 25 / 6
    """How much one player's performance varies from game to game."""
    tau: float = 25 / 300
    """Uncertainty added before each match."""
    draw_probability: float = 0.1
    """The chance of a draw between equal teams."""
    k: float = 3.0
    """Sigmas taken off mu for the leaderboard."""
    drift: float = 1.0
    """Uncertainty added in 30 days without a match."""

    def draw_margin(self, players: int) -> float:
        return NORMAL.inv_cdf((self.draw_probability + 1) / 2) * math.sqrt(players) * self.beta


@dataclass(frozen=True)
class Update:
    teams: tuple[tuple[Skill, ...], tuple[Skill, ...]]
    gap: float
    """The first team's expected lead, in units of c."""
    v: float
    """The correction of the means, positive when the first team's rise."""
    w: float


@dataclass(frozen=True)
class Forecast:
    first: float
    draw: float
    second: float
    quality: float
    """The match's quality: 1 for a sure tie between known players; near 0 for a mismatch."""
    draw_margin: float


def rate(first: Team, second: Team, result: Result, rules: Rules) -> Update:
    players = (*first, *second)
    c = math.sqrt(_variance(players, rules) + len(players) * rules.tau**2)
    gap, margin = _lead(first, second) / c, rules.draw_margin(len(players)) / c
    if result == Result.DRAW:
        v, w = truncation.after_draw(gap, margin)
    else:
        sign = 1 if result == Result.FIRST else -1
        v, w = truncation.after_win(sign * gap, margin)
        v *= sign

    def moved(skill: Skill, v: float) -> Skill:
        variance = skill.sigma**2 + rules.tau**2
        return Skill(skill.mu + v * variance / c, math.sqrt(variance * max(0.0, 1 - w * variance / c**2)))

    return Update((tuple(moved(one, v) for one in first), tuple(moved(one, -v) for one in second)), gap, v, w)


def forecast(first: Team, second: Team, rules: Rules) -> Forecast:
    players = (*first, *second)
    variance, lead, margin = _variance(players, rules), _lead(first, second), rules.draw_margin(len(players))
    c = math.sqrt(variance + len(players) * rules.tau**2)
    wins, loses = NORMAL.cdf((lead - margin) / c), NORMAL.cdf((-lead - margin) / c)
    quality = math.sqrt(len(players) * rules.beta**2 / variance) * math.exp(-(lead**2) / (2 * variance))
    return Forecast(wins, max(0.0, 1 - wins - loses), loses, quality, margin)


def _lead(first: Team, second: Team) -> float:
    return sum(one.mu for one in first) - sum(one.mu for one in second)


def _variance(players: Team, rules: Rules) -> float:
    return len(players) * rules.beta**2 + sum(one.sigma**2 for one in players)

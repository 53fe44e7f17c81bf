"""One match worked through, as the calculator page shows it."""

import math
from dataclasses import dataclass
from statistics import fmean

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from ratings.trueskill import Forecast, Result, Rules, Skill, Team, Update, forecast, rate

NEW = Skill(Rules.mu, Rules.sigma)
RESULT_NAMES = {Result.FIRST: _("A wins"), Result.DRAW: _("Draw"), Result.SECOND: _("B wins")}


@dataclass(frozen=True)
class Preset:
    name: StrOrPromise
    first: Team
    second: Team
    result: Result


PRESETS = {
    "fresh": Preset(_("Fresh 1v1 match"), [NEW], [NEW], Result.FIRST),
    "upset": Preset(_("Favoured player upset"), [Skill(32, 4)], [Skill(22, 6)], Result.SECOND),
    "teams": Preset(
        _("Balanced 2v2"), [Skill(27, 3), Skill(23, 7)], [Skill(26, 4), Skill(24, 6)], Result.FIRST
    ),
    "draw": Preset(_("Close rated draw"), [Skill(27, 4)], [Skill(25, 5)], Result.DRAW),
}


@dataclass(frozen=True)
class PlayerRow:
    name: str
    before: Skill
    after: Skill
    conservative: float
    change: float
    """The change in mu."""


@dataclass(frozen=True)
class TeamTotals:
    total: float
    average: float
    sigma: float
    """The standard deviation of the total."""
    conservative: float
    """The players' average."""


@dataclass(frozen=True)
class TeamRow:
    name: str
    before: TeamTotals
    after: TeamTotals


@dataclass(frozen=True)
class Scenario:
    name: StrOrPromise
    chance: float
    update: Update
    happened: bool


@dataclass(frozen=True)
class Working:
    forecast: Forecast
    players: list[PlayerRow]
    teams: list[TeamRow]
    scenarios: list[Scenario]


def work_through(first: Team, second: Team, result: Result, rules: Rules) -> Working:
    odds = forecast(first, second, rules)
    updates = {one: rate(first, second, one, rules) for one in Result}
    sides = list(zip("AB", (first, second), updates[result].teams, strict=True))
    return Working(
        forecast=odds,
        players=[
            PlayerRow(f"{name}{place}", old, new, new.conservative(rules.k), new.mu - old.mu)
            for name, before, after in sides
            for place, (old, new) in enumerate(zip(before, after, strict=True), 1)
        ],
        teams=[TeamRow(name, _totals(old, rules.k), _totals(new, rules.k)) for name, old, new in sides],
        scenarios=[
            Scenario(RESULT_NAMES[one], getattr(odds, one), updates[one], one == result) for one in Result
        ],
    )


def _totals(team: Team, k: float) -> TeamTotals:
    total = sum(one.mu for one in team)
    sigma = math.hypot(*(one.sigma for one in team))
    return TeamTotals(total, total / len(team), sigma, fmean(one.conservative(k) for one in team))

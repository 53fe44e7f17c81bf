"""Two balanced teams from the players who are present."""

from collections.abc import Iterable, Mapping
from itertools import combinations

from ratings.pairing import Fixture
from ratings.trueskill import Skill

EXHAUSTIVE = 16
"""Up to so many players, every split into teams is tried."""


def split_evenly(skills: Mapping[int, Skill]) -> Fixture:
    """Two teams whose sizes differ by one at most, with totals of mu as close as can be found."""
    order = sorted(skills, key=lambda player: (-skills[player].mu, player))
    half = sum(skill.mu for skill in skills.values()) / 2

    def imbalance(team: Iterable[int]) -> float:
        return abs(sum(skills[player].mu for player in team) - half)

    if len(order) <= EXHAUSTIVE:
        team = set(min(combinations(order, len(order) // 2), key=imbalance))
    else:
        team = set(order[1::2])
        while True:
            swaps = (team ^ {leaving, coming} for leaving in team for coming in order if coming not in team)
            if imbalance(best := min(swaps, key=imbalance)) >= imbalance(team) - 1e-9:
                break
            team = best
    return Fixture(tuple(one for one in order if one in team), tuple(one for one in order if one not in team))

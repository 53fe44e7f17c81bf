"""Fair games and balanced teams from the players who are present."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

from ratings.careers import Played
from ratings.trueskill import Rules, Skill, forecast

REMATCH_COST = 1.0
"""A game's quality is at most 1, so any new opponent is better than the last one again."""
EXHAUSTIVE = 16
"""Up to so many players, every split into teams is tried."""


@dataclass(frozen=True)
class Fixture:
    first: tuple[int, ...]
    second: tuple[int, ...]


def pair_up(
    skills: Mapping[int, Skill], earlier: Sequence[Played], rules: Rules, sat_out: Sequence[int] = ()
) -> tuple[list[Fixture], int | None]:
    """The games, strongest first, and who of an odd number sits out.

    That is whoever did so longest ago in `sat_out`, oldest first, and then the one who has just played most.
    """
    singles = [
        (match.first[0], match.second[0]) for match in earlier if len({*match.first, *match.second}) == 2
    ]
    last_opponent = {one: other for pair in singles for one, other in (pair, pair[::-1])}
    whites, blacks = Counter(white for white, _ in singles), Counter(black for _, black in singles)
    order = sorted(skills, key=lambda player: (-skills[player].mu, player))
    resting = None
    if len(order) % 2:
        latest = Counter(player for pair in singles[-len(order) :] for player in pair)
        last_time = {player: turn for turn, player in enumerate(sat_out, 1)}
        resting = max(reversed(order), key=lambda player: (-last_time.get(player, 0), latest[player]))
        order.remove(resting)

    @cache
    def merit(one: int, other: int) -> float:
        again = other == last_opponent.get(one) or one == last_opponent.get(other)
        return forecast([skills[one]], [skills[other]], rules).quality - REMATCH_COST * again

    pairs = list(zip(order[::2], order[1::2], strict=True))
    improved = True
    while improved:
        improved = False
        for i, j in combinations(range(len(pairs)), 2):
            (a, b), (c, d) = pairs[i], pairs[j]
            for one, other in (((a, c), (b, d)), ((a, d), (b, c))):
                if merit(*one) + merit(*other) > merit(*pairs[i]) + merit(*pairs[j]) + 1e-9:
                    pairs[i], pairs[j], improved = one, other, True
    pairs.sort(key=lambda pair: -sum(skills[player].mu for player in pair))
    coloured = (sorted(pair, key=lambda player: whites[player] - blacks[player]) for pair in pairs)
    return [Fixture((white,), (black,)) for white, black in coloured], resting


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

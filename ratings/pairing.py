"""Pairing the players who are present, as a maximum-weight matching.

In order, a round avoids: someone sitting out again before all have, a rematch, a third game running with one
colour, and games between players of unlike strength.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import rustworkx

from ratings.careers import Played
from ratings.trueskill import Rules, Skill, forecast

RESTING = 0
"""Stands in as the opponent of the player who sits out. No account has this id."""
LOOKING_AHEAD = 16
"""Up to so many players, a pairing is passed over if it would force a fault on the next round."""
REMATCH, THIRD_COLOUR, LAST_OPPONENT = 10**12, 10**9, 10**6
SAME_COLOUR, UNEVEN = 50, 1000
"""Costs. Each of the first three outweighs all that follow it, on every board together."""

Pair = tuple[int, int]
"""White, then Black."""


@dataclass(frozen=True)
class Fixture:
    first: tuple[int, ...]
    second: tuple[int, ...]


class _History:
    def __init__(self, games: Sequence[Pair], sat_out: Sequence[int]) -> None:
        self.games, self.sat_out = games, sat_out
        self.meetings = Counter(map(frozenset, games))
        self.last_opponent = {one: other for pair in games for one, other in (pair, pair[::-1])}
        self.colours: defaultdict[int, list[int]] = defaultdict(list)
        """Each player's colours in order: 1 for White and -1 for Black."""
        for white, black in games:
            self.colours[white].append(1)
            self.colours[black].append(-1)
        self.balance = Counter({player: sum(colours) for player, colours in self.colours.items()})

    def then(self, pairs: Collection[Pair]) -> "_History":
        games = [pair for pair in pairs if RESTING not in pair]
        return _History(
            [*self.games, *games], [*self.sat_out, *(max(pair) for pair in pairs if RESTING in pair)]
        )

    def cost(self, white: int, black: int) -> int:
        seats = ((white, 1), (black, -1))
        again = black == self.last_opponent.get(white) or white == self.last_opponent.get(black)
        return (
            REMATCH * self.meetings[frozenset((white, black))]
            + THIRD_COLOUR * sum(self.colours[one][-2:] == [colour] * 2 for one, colour in seats)
            + LAST_OPPONENT * again
            + SAME_COLOUR * sum(self.colours[one][-1:] == [colour] for one, colour in seats)
            + SAME_COLOUR * sum(self.balance[one] * colour > 0 for one, colour in seats)
        )

    def may_rest(self, players: Sequence[int]) -> list[int]:
        """The players who have never sat out, or else the one who did so longest ago."""
        last_time = {player: turn for turn, player in enumerate(self.sat_out, 1)}
        longest_ago = min(last_time.get(player, 0) for player in players)
        return [player for player in players if last_time.get(player, 0) == longest_ago]


def pair_up(
    skills: Mapping[int, Skill], earlier: Sequence[Played], rules: Rules, sat_out: Sequence[int] = ()
) -> tuple[list[Fixture], int | None]:
    """The games, strongest first, and who of an odd number sits out. `sat_out` comes oldest first."""
    singles = [(one.first[0], one.second[0]) for one in earlier if len({*one.first, *one.second}) == 2]
    history = _History(singles, sat_out)
    players = sorted(skills, key=lambda player: (-skills[player].mu, player))
    uneven = {
        frozenset(pair): round(UNEVEN * (1 - forecast([skills[pair[0]]], [skills[pair[1]]], rules).quality))
        for pair in combinations(players, 2)
    }
    costs = _costs(players, history, uneven)
    best = cheapest(costs)
    if len(players) <= LOOKING_AHEAD:
        others = (
            cheapest({pair: cost for pair, cost in costs.items() if pair != left_out}) for left_out in best
        )

        def faults_now_and_next(pairs: list[Pair]) -> tuple[int, int, int]:
            later = _costs(players, history.then(pairs), {})
            now = sum(costs[pair] for pair in pairs)
            return now // THIRD_COLOUR, sum(later[pair] for pair in cheapest(later)) // THIRD_COLOUR, now

        best = min([best, *(pairs for pairs in others if len(pairs) == len(best))], key=faults_now_and_next)
    games = sorted(
        (pair for pair in best if RESTING not in pair), key=lambda pair: -sum(skills[one].mu for one in pair)
    )
    resting = next((max(pair) for pair in best if RESTING in pair), None)
    return [Fixture((white,), (black,)) for white, black in games], resting


def _costs(
    players: Sequence[int], history: _History, uneven: Mapping[frozenset[int], int]
) -> dict[Pair, int]:
    """What each possible game costs, with the colours that cost least."""
    costs = {}
    for pair in combinations(players, 2):
        cost, white, black = min((history.cost(*seats), *seats) for seats in (pair, pair[::-1]))
        costs[white, black] = cost + uneven.get(frozenset(pair), 0)
    if len(players) % 2:
        # Of those whose turn it is, the one who has just played most.
        lately = Counter(player for pair in history.games[-len(players) :] for player in pair)
        for player in history.may_rest(players):
            costs[player, RESTING] = UNEVEN * (max(lately.values(), default=0) - lately[player])
    return costs


def cheapest(costs: Mapping[Pair, int]) -> list[Pair]:
    """The pairs that seat most players, at the least cost."""
    graph: rustworkx.PyGraph[int, Pair] = rustworkx.PyGraph()
    nodes = {player: graph.add_node(player) for player in sorted({one for pair in costs for one in pair})}
    for pair in costs:
        graph.add_edge(nodes[pair[0]], nodes[pair[1]], pair)
    dearest = max(costs.values(), default=0) + 1
    matching = rustworkx.max_weight_matching(
        graph, max_cardinality=True, weight_fn=lambda pair: dearest - costs[pair]
    )
    return sorted(graph.get_edge_data(*edge) for edge in matching)

"""A Swiss round, by the criteria of FIDE's Dutch system in their order, on the ladder's matching.

Score groups are paired from the top. For each, a matching of everyone who is left shows what is possible,
and the group's pairs are then chosen in the system's own order among the matchings that cost least.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import combinations

from ratings.crosstable import Crosstable, colours, have_played, score
from ratings.pairing import RESTING, Pair, cheapest

MILD, STRONG, ABSOLUTE = 1, 2, 3
DIGIT = 2**7
"""Each criterion is one digit of a cost, so it outweighs all that follow it on every board together."""
MOST_PLAYERS = 64


class _Round:
    def __init__(self, table: Crosstable, present: Collection[int]) -> None:
        self.table, self.scores = table, {player: score(turns) for player, turns in table.items()}
        self.seeds = [player for player in table if player in present]
        self.ranked = sorted(self.seeds, key=lambda player: -self.scores[player])
        self.wishes = {player: _wish(colours(table[player])) for player in self.seeds}
        self.floats = {player: [self._float(player, ago) for ago in (1, 2)] for player in self.seeds}
        self.open = {pair for pair in combinations(self.ranked, 2) if not have_played(table, *pair)}

    def _float(self, player: int, ago: int) -> int:
        """-1 if the player met a lower score so many rounds ago, or scored without playing; 1 if a higher."""
        turns = self.table[player]
        if (at := len(turns) - ago) < 0:
            return 0
        if turns[at].opponent is None or turns[at].white is None:
            return -(turns[at].points > 0)
        own, other = score(turns[:at]), score(self.table[turns[at].opponent or 0][:at])
        return (other > own) - (other < own)

    def pairs(self) -> list[Pair]:
        """Each pair's higher-ranked player comes first."""
        left, found = list(self.ranked), list[Pair]()
        for points in sorted({self.scores[player] for player in left}, reverse=True):
            made = self._pair_group(
                left, [player for player in left if self.scores[player] >= points], points
            )
            found += made
            left = [player for player in left if not any(player in pair for pair in made)]
        return found

    def _pair_group(self, left: Sequence[int], group: Sequence[int], points: float) -> list[Pair]:
        costs = self._costs(left, group, points)
        moved_down = [player for player in group if self.scores[player] > points]
        made = _choose(
            costs, [(player, [one for one in group if one not in moved_down]) for player in moved_down]
        )
        rest = [player for player in group if not any(player in pair for pair in made)]
        half = sum(set(pair) <= set(rest) for pair in cheapest(costs))
        upper, lower = rest[:half], rest[half:]
        for pair in costs:
            # The top half meets the bottom half, with as few exchanges between them as can be.
            costs[pair] += set(pair) <= set(upper) or set(pair) <= set(lower)
        return made + _choose(costs, [(player, lower + upper[::-1]) for player in rest])

    def _costs(self, left: Sequence[int], group: Collection[int], points: float) -> dict[Pair, int]:
        below = max((self.scores[player] for player in left if player not in group), default=-1)
        pairs = [pair for pair in combinations(left, 2) if pair in self.open]
        pairs += [(player, RESTING) for player in left if len(left) % 2]
        return {pair: _number(self._faults(*pair, group, points, below)) for pair in pairs}

    def _faults(
        self, first: int, second: int, group: Collection[int], points: float, below: float
    ) -> Iterator[int]:
        rests, inside = second == RESTING, first in group and second in group
        floaters = [player for player in (first, second) if player in group and not inside]
        (wish, need), (other_wish, other_need) = self.wishes[first], self.wishes.get(second, (None, 0))
        clash = min(need, other_need) if wish == other_wish else 0
        unplayed = [turn for turn in self.table[first] if turn.white is None]
        yield 2 * (rests and any(turn.points == 1 for turn in unplayed)) + (clash == ABSOLUTE)
        yield round(2 * self.scores[first]) * rests
        yield len(floaters)
        yield sum(round(2 * (self.scores[player] - points)) for player in floaters)
        yield sum(self.scores[player] >= below for player in (first, second) if player != RESTING) * (
            not inside and (rests or self.scores[second] < below)
        )
        yield len(unplayed) * (rests and below < 0)
        yield inside and clash >= MILD
        yield inside and clash >= STRONG
        for ago in (0, 1):
            yield sum(self.floats[player][ago] < 0 and self.scores[player] == points for player in floaters)
            yield inside and self.scores[first] > points and self.floats[second][ago] > 0
        yield 0

    def seated(self, first: int, second: int) -> Pair:
        (wish, need), (other_wish, other_need) = self.wishes[first], self.wishes[second]
        white: bool | None
        if wish is None and other_wish is None:
            white = self.seeds.index(first) % 2 == 0
        elif wish != other_wish or need != other_need:
            white = wish if need >= other_need else not other_wish
        else:
            histories = zip(*(colours(self.table[one])[::-1] for one in (first, second)), strict=False)
            white = next((other for own, other in histories if own != other), wish)
        return (first, second) if white else (second, first)


def swiss_round(table: Crosstable, present: Collection[int]) -> tuple[list[Pair], list[int]]:
    """The games, top board first, and who is left without one. Nobody meets an opponent twice."""
    made = _Round(table, present)
    place = {player: at for at, player in enumerate(made.ranked)}
    pairs = sorted(
        made.pairs(), key=lambda pair: (-made.scores[pair[0]], -made.scores[pair[1]], place[pair[0]])
    )
    return [made.seated(*pair) for pair in pairs], [
        one for one in made.ranked if not any(one in pair for pair in pairs)
    ]


def _wish(history: Sequence[bool]) -> tuple[bool | None, int]:
    """Whether the player is due White, and how badly."""
    if not history:
        return None, 0
    balance = 2 * sum(history) - len(history)
    if abs(balance) > 1:
        return balance < 0, ABSOLUTE
    if len(history) > 1 and history[-1] == history[-2]:
        return not history[-1], ABSOLUTE
    return (balance < 0, STRONG) if balance else (not history[-1], MILD)


def _number(digits: Iterator[int]) -> int:
    number = 0
    for digit in digits:
        number = number * DIGIT + min(digit, DIGIT - 1)
    return number


def _choose(costs: dict[Pair, int], wishes: Sequence[tuple[int, Sequence[int]]]) -> list[Pair]:
    """Give each player in turn their first opponent that costs nothing extra. Chosen pairs leave `costs`."""

    def worth(pairs: Collection[Pair]) -> tuple[int, int]:
        return len(pairs), -sum(costs[pair] for pair in pairs)

    made, best = [], cheapest(costs)
    for player, opponents in wishes:
        for pair in (
            one for other in opponents for one in ((player, other), (other, player)) if one in costs
        ):
            others = {one: cost for one, cost in costs.items() if not set(one) & set(pair)}
            rest = [one for one in best if one != pair] if pair in best else cheapest(others)
            if worth([pair, *rest]) == worth(best):
                made.append(pair)
                best = rest
                for taken in costs.keys() - others.keys():
                    del costs[taken]
                break
    return made

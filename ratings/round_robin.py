"""A round of an all-play-all: Berger's tables, mended by the ladder's matching when people come or go."""

from collections.abc import Collection, Sequence
from itertools import combinations

from ratings.crosstable import Crosstable, colours
from ratings.pairing import Pair, cheapest

OFF_SCHEDULE = 1000


def berger_round(players: Sequence[int], number: int) -> list[Pair]:
    """Round `number`, from 1, top board first. With an odd number of players one is left out."""
    seats = len(players) + len(players) % 2
    circle = seats - 1
    pivot = (number - 1) * seats // 2 % circle
    boards = [(pivot, circle) if number % 2 else (circle, pivot)]
    boards += [((pivot + step) % circle, (pivot - step) % circle) for step in range(1, seats // 2)]
    return [(players[white], players[black]) for white, black in boards if max(white, black) < len(players)]


def round_robin_round(table: Crosstable, present: Collection[int]) -> tuple[list[Pair], list[int]]:
    """The games, and who is left without one. There is no game once all who are present have met."""
    players = [player for player in table if player in present]
    rounds = len(table[players[0]])
    from_the_start = [player for player in table if not rounds or not table[player][0].absent]
    due = berger_round(from_the_start, rounds + 1)
    met = {player: {turn.opponent for turn in table[player]} - {None} for player in players}
    whites = {player: sum(1 if white else -1 for white in colours(table[player])) for player in players}
    costs = {}
    for pair in combinations(players, 2):
        if pair[1] not in met[pair[0]]:
            scheduled = next((seats for seats in (pair, pair[::-1]) if seats in due), None)
            white, black = scheduled or sorted(pair, key=whites.__getitem__)
            # Off the schedule, those who have played least go first.
            costs[white, black] = 0 if scheduled else OFF_SCHEDULE + len(met[white]) + len(met[black])
    pairs = sorted(cheapest(costs), key=lambda pair: due.index(pair) if pair in due else len(due))
    return pairs, [player for player in players if not any(player in pair for pair in pairs)]

"""How often the 90% interval holds a simulated player's true worth: python -m benchmarks.intervals"""

import datetime as dt
import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import product

import click

from coaching.cards.card import Card, coach
from coaching.cards.game_facts import GameFacts
from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION, Record, Worth
from engine.habits import HABITS
from games.perspective import Outcome

RECORD = Record(wins=49, draws=5, losses=46)
"""The true chances of each result, in percent."""
Losses = Mapping[tuple[str, ...], int]
"""The true chances of each set of tags on a loss, in percent."""
PLAYERS: dict[str, Losses] = {
    "mixed habits": {
        ("threat_response",): 14,
        ("threat_response", "rushing"): 10,
        ("hanging_piece",): 12,
        ("hanging_piece", "conversion"): 8,
        ("king_safety",): 10,
        ("allowed_tactic", "rushing"): 8,
        ("allowed_tactic",): 6,
        ("time_trouble",): 12,
        (): 20,
    },
    "six equal habits": {**{(habit.key,): 14 for habit in HABITS[:6]}, (): 16},
    "one main habit": {(HABITS[0].key,): 40, **{(habit.key,): 10 for habit in HABITS[1:5]}, (): 20},
}
SIZES = ((40, 1.0), (120, 1.0), (500, 1.0), (500, 0.05))
"""Games, and the share of the losses that are reviewed."""
START = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)


def true_worth(losses: Losses, habit: str) -> float:
    share = sum(percent / 100 / len(tags) for tags, percent in losses.items() if habit in tags)
    return Worth(RECORD, RECORD.losses, share, DEFAULT_FIXABLE_FRACTION).raw_elo


def simulated_cards(chance: random.Random, losses: Losses, count: int, reviewed: float) -> list[Card]:
    outcomes = chance.choices(list(Outcome), (RECORD.wins, RECORD.draws, RECORD.losses), k=count)
    drawn = chance.choices(list(losses), list(losses.values()), k=count)
    games = []
    for place, outcome in enumerate(outcomes):
        seen = outcome == Outcome.LOSS and chance.random() < reviewed
        tags = drawn[place] if seen else ()
        games.append(GameFacts(place, START, outcome, reviewed=seen, decided_by=tags, positions=tags))
    return coach(games, DEFAULT_FIXABLE_FRACTION).numbered


def coverage(losses: Losses, players: Iterable[Sequence[Card]]) -> tuple[float, float]:
    """How often the interval holds: over every card with a number, and over each player's top card."""
    every: Counter[bool] = Counter()
    top: Counter[bool] = Counter()
    for cards in players:
        spans = [(span, true_worth(losses, card.habit.key)) for card in cards if (span := card.interval)]
        held = [low <= truth <= high for (low, high), truth in spans]
        every.update(held)
        top.update(held[:1])
    return every[True] / every.total(), top[True] / top.total()


@click.command()
@click.option("--seed", default=2, show_default=True, help="The interval was tuned on 1.")
@click.option("--players", default=2000, show_default=True)
def main(seed: int, players: int) -> None:
    chance = random.Random(seed)
    print("player | games | losses reviewed | all cards | top card")
    for (name, losses), (games, reviewed) in product(PLAYERS.items(), SIZES):
        every, top = coverage(
            losses, (simulated_cards(chance, losses, games, reviewed) for _ in range(players))
        )
        print(f"{name} | {games} | {reviewed:.0%} | {every:.1%} | {top:.1%}")


if __name__ == "__main__":
    main()

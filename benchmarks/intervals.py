"""How often the 90% interval holds a simulated player's true worth: python -m benchmarks.intervals"""

import datetime as dt
import random
from collections import Counter

from coaching.cards.card import coach
from coaching.cards.game_facts import GameFacts
from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION, Record, Worth
from games.perspective import Outcome

RECORD = Record(wins=49, draws=5, losses=46)
"""The true chances of each result, in percent."""
LOSSES = {
    ("threat_response",): 14,
    ("threat_response", "rushing"): 10,
    ("hanging_piece",): 12,
    ("hanging_piece", "conversion"): 8,
    ("king_safety",): 10,
    ("allowed_tactic", "rushing"): 8,
    ("allowed_tactic",): 6,
    ("time_trouble",): 12,
    (): 20,
}
"""The true chances of each set of tags on a loss, in percent."""
START = dt.datetime(2020, 1, 1, tzinfo=dt.UTC)


def true_worth(habit: str) -> float:
    share = sum(percent / 100 / len(tags) for tags, percent in LOSSES.items() if habit in tags)
    return Worth(RECORD, RECORD.losses, share, DEFAULT_FIXABLE_FRACTION).raw_elo


def simulated_games(chance: random.Random, count: int, reviewed: float) -> list[GameFacts]:
    outcomes = chance.choices(list(Outcome), (RECORD.wins, RECORD.draws, RECORD.losses), k=count)
    games = []
    for place, outcome in enumerate(outcomes):
        seen = outcome == Outcome.LOSS and chance.random() < reviewed
        tags = chance.choices(list(LOSSES), list(LOSSES.values()))[0] if seen else ()
        games.append(GameFacts(place, START, outcome, reviewed=seen, decided_by=tags, positions=tags))
    return games


def coverage(players: int, games: int, reviewed: float, seed: int) -> tuple[float, float]:
    """Over every card that shows a number, and over each player's top card, which luck helped to the top."""
    chance = random.Random(seed)
    every: Counter[bool] = Counter()
    top: Counter[bool] = Counter()
    for _ in range(players):
        cards = coach(simulated_games(chance, games, reviewed), DEFAULT_FIXABLE_FRACTION).numbered
        held = [span[0] <= true_worth(card.habit.key) <= span[1] for card in cards if (span := card.interval)]
        every.update(held)
        top.update(held[:1])
    return every[True] / every.total(), top[True] / top.total()


def main() -> None:
    print("games | losses reviewed | all cards | top card")
    for games, reviewed in ((40, 1.0), (120, 1.0), (500, 1.0), (500, 0.05)):
        every, top = coverage(2000, games, reviewed, seed=2)
        print(f"{games} | {reviewed:.0%} | {every:.1%} | {top:.1%}")


if __name__ == "__main__":
    main()

"""How often simulated players are told "improving": python -m benchmarks.lifecycle"""

import random
from collections.abc import Sequence

from coaching.cards.lifecycle import Sightings, stages
from coaching.cards.status import Status

RATES = (0.22, 0.18, 0.15, 0.12, 0.10, 0.10, 0.08, 0.08, 0.05, 0.05, 0.03, 0.02)
"""Simulated habits' chances of showing in a game."""


def games(chance: random.Random, *stretches: tuple[int, float]) -> list[bool]:
    """Each stretch is a number of games and the true rate in them."""
    return [chance.random() < rate for count, rate in stretches for _ in range(count)]


def told_improving(shown: Sequence[bool], earlier: int, *, costliest: bool) -> bool:
    history = stages(Sightings(shown), earlier, costliest=costliest)
    return any(stage.status == Status.IMPROVING for stage in history)


def false_alarms(players: int, earlier: int, seed: int) -> float:
    """The part of unchanging players who are ever told it of any habit, in 300 later games.

    The costliest habit is picked from the earlier games, so bad luck in those counts against the rule.
    """
    chance = random.Random(seed)
    told = 0
    for _ in range(players):
        habits = [games(chance, (earlier + 300, rate)) for rate in RATES]
        worst = max(habits, key=lambda shown: sum(shown[:earlier]))
        told += any(told_improving(shown, earlier, costliest=shown is worst) for shown in habits)
    return told / players


def detections(players: int, earlier: int, rate: float, seed: int, *, costliest: bool = True) -> float:
    """The part of players who are told within 150 games of halving a habit's rate."""
    chance = random.Random(seed)
    histories = (games(chance, (earlier, rate), (150, rate / 2)) for _ in range(players))
    return sum(told_improving(shown, earlier, costliest=costliest) for shown in histories) / players


def main() -> None:
    rates = (0.3, 0.2, 0.1)
    print("Halved rates that are noticed: as the costliest habit / as another.")
    print("earlier games | false alarms | " + " | ".join(f"from {rate:.0%}" for rate in rates))
    for earlier in (100, 200, 500):
        found = (
            " / ".join(f"{detections(4000, earlier, rate, 2, costliest=one):.0%}" for one in (True, False))
            for rate in rates
        )
        print(f"{earlier} | {false_alarms(4000, earlier, 2):.1%} | {' | '.join(found)}")


if __name__ == "__main__":
    main()

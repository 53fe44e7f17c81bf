"""The fixable fraction from past games: python -m benchmarks.past_games ARCHIVE... [--write]

The method is first checked on simulated players with a planted fraction.
"""

from collections.abc import Sequence
from functools import cache
from statistics import median

import msgspec
import numpy as np

from benchmarks.skills.accounts import STRETCH, Account, accounts_of, parser_for
from coaching.cards.calibration.past_games import FINDING, PastGame, Stretches, weigh_past_games, worths
from engine.habits import HABITS

RATES = np.array([0.35, 0.3, 0.25, 0.2, 0.15, 0.15, 0.1, 0.1, 0.08, 0.05, 0.04, 0.03])
"""Each habit's sightings in a game."""
PUNISHED = 0.12
"""What one sighting more than usual takes off that game's expected score."""
FORM = 15
"""Elo by which strength moves between stretches for other reasons."""


def simulated_games(
    random: np.random.Generator, rates: np.ndarray, strength: float, count: int
) -> list[PastGame]:
    """The games with many sightings are the ones that get lost, whatever the habits really cost."""
    sightings = random.poisson(rates, (count, len(rates)))
    expected = 1 / (1 + 10 ** (-strength / 400)) - PUNISHED * (sightings.sum(1) - rates.sum())
    games = []
    for row, won, pick in zip(
        sightings.tolist(), random.random(count) < expected, random.random(count), strict=True
    ):
        seen = tuple(habit.key for habit, times in zip(HABITS, row, strict=False) for _ in range(times))
        games.append(PastGame(float(won), 0, () if won or not seen else (seen[int(pick * len(seen))],), seen))
    return games


@cache
def _whole_worths() -> np.ndarray:
    return worths(simulated_games(np.random.default_rng(0), RATES, 0, 20_000), 1)[: len(RATES)]


def simulated_players(players: int, planted: float, change: float, seed: int) -> list[Stretches]:
    """`change` is the standard deviation of each habit's real rate between stretches, as a part of it."""
    random = np.random.default_rng(seed)

    def stretch() -> list[PastGame]:
        levels = np.maximum(random.normal(1, change, len(RATES)), 0)
        strength = planted * _whole_worths() @ (1 - levels) + random.normal(0, FORM)
        return simulated_games(random, RATES * levels, strength, STRETCH)

    return [(stretch(), stretch()) for _ in range(players)]


def check_planted(players: int, trials: int) -> None:
    for place, planted in enumerate((0, 1 / 3, 1)):
        fits = [
            weigh_past_games(simulated_players(players, planted, 0.3, 100 * place + seed))
            for seed in range(trials)
        ]
        ends = [
            (-10 if (one := fit.fraction).low is None else one.low, 10 if one.high is None else one.high)
            for fit in fits
        ]
        plain = median(fit.uncorrected for fit in fits)
        print(
            f"| {players} | {planted:.2f} | {median(fit.fraction.value or 0 for fit in fits):.2f}",
            f"| {sum(low <= planted <= high for low, high in ends)} of {trials}",
            f"| {median(high - low for low, high in ends):.2f} | {plain:.2f} |",
        )


def stretches_of(accounts: Sequence[Account]) -> list[Stretches]:
    players: list[Stretches] = []
    for account in accounts:
        games = [
            PastGame(game.points, game.judged.rating - game.edge, facts.decided_by, facts.positions)
            for game, facts in zip(account.games, account.facts, strict=True)
            if game.judged.moves
        ][::-1]
        if account.is_long:
            players.append((games[: len(games) // 2], games[len(games) // 2 :]))
    return players


def main() -> None:
    parser = parser_for(__doc__)
    parser.add_argument("--write", action="store_true", help="store the result for the calibration page")
    options = parser.parse_args()
    players = stretches_of(accounts_of(options))
    print("| players | planted | median fit | intervals that hold it | median width | uncorrected |")
    check_planted(len(players), 40)
    check_planted(500, 5)
    found = msgspec.json.format(msgspec.json.encode(weigh_past_games(players)), indent=1)
    print(found.decode())
    if options.write:
        FINDING.write_bytes(found + b"\n")


if __name__ == "__main__":
    main()

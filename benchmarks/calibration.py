"""Whether the fit recovers a fraction planted in simulated players: python -m benchmarks.calibration"""

import random
from statistics import fmean

from coaching.cards.calibration.episodes import AFTER, Career, RatedGame, Start, career_of
from coaching.cards.calibration.fit import fit_fraction
from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION, Record, Worth

K_FACTOR = 16
DRIFT, WOBBLE = 0.03, 1.0
"""Rating points by which true strength rises, and wanders, in a game."""
BAD_RUN = 40
"""Points lost in 15 games, after which a player starts to practise."""
RECORD = Record(250, 0, 250)


def simulated_history(chance: random.Random, planted: float) -> tuple[list[RatedGame], list[Start]]:
    """An Elo-rated player who joins with 500 games, and starts on a habit after their next bad run."""
    strength = rating = chance.gauss(1400, 200)
    games: list[RatedGame] = []
    starts: list[Start] = []
    while not starts or len(games) < starts[0].game + AFTER:
        if not starts and len(games) >= 500 and games[-15].rating - rating >= BAD_RUN:
            share = chance.uniform(0.12, 0.35)
            strength += Worth(RECORD, RECORD.losses, share, planted).raw_elo
            measured = Worth(RECORD, RECORD.losses, share + chance.gauss(0, 0.025), DEFAULT_FIXABLE_FRACTION)
            starts.append(Start(len(games), measured.raw_elo / DEFAULT_FIXABLE_FRACTION, measured.raw_elo))
        opponent = chance.gauss(rating, 50)
        points = float(chance.random() < _expected(strength - opponent))
        games.append(RatedGame(round(rating), round(opponent), points))
        rating += K_FACTOR * (points - _expected(rating - opponent))
        strength += chance.gauss(DRIFT, WOBBLE)
    return games, starts


def simulated_careers(players: int, planted: float, seed: int) -> list[Career]:
    chance = random.Random(seed)
    return [career_of(*simulated_history(chance, planted)) for _ in range(players)]


def _expected(edge: float) -> float:
    return float(1 / (1 + 10 ** (-edge / 400)))


def main() -> None:
    print("planted | mean fit | intervals that hold it | mean width | without the control")
    for place, planted in enumerate((0, 1 / 3, 2 / 3)):
        trials = (fit_fraction(simulated_careers(600, planted, 100 * place + seed)) for seed in range(1, 21))
        fits = [fit for fit in trials if fit]
        print(
            f"{planted:.2f} | {fmean(fit.fraction for fit in fits):.2f}",
            f"| {sum(fit.low <= planted <= fit.high for fit in fits)} of {len(fits)}",
            f"| {fmean(fit.high - fit.low for fit in fits):.2f}",
            f"| {fmean(fit.uncontrolled for fit in fits):.2f}",
        )


if __name__ == "__main__":
    main()

"""Whether the part of the slips that practice removes is recovered: python -m benchmarks.slips_removed"""

from statistics import fmean

import numpy as np

from coaching.cards.calibration.episodes import LATELY
from coaching.cards.calibration.slips_removed import AFTER, FollowedFocus, follow_focus, part_removed
from engine.skills.habit_slips import SlipCount

CHANCES = np.array([5, 22, 22, 2, 6, 4])
RATES = np.array([0.2, 0.04, 0.07, 0.35, 0.1, 0.1])
"""For each simulated habit: its chances in a game, and the average player's slips a chance."""
SPREAD, FORM, WILDNESS = 0.2, 0.15, 0.5
"""The standard deviations of a log rate: between players, from spell to spell, and from game to game."""
DRIFT = -0.0002
"""The change in a log rate with each game, as players improve unaided."""
NOTICED = 0.15
"""The part of the slips that decide a loss. The focus is chosen from those."""
BAD_RUN = 1.2
"""How many times their usual slips a player makes in the games that drive them to practise."""
JOINS, GAMES = (150, 500), 800
SITES = 20
KINDS_OF_SITE = ((50, 30), (50, 3), (150, 3))
"""Its players, and their spell: the games over which form fades."""


def simulated_player(random: np.random.Generator, planted: float, spell: int) -> FollowedFocus | None:
    """A player who starts after a bad run, on the habit that then looks worst against the average."""
    fading = np.exp(-np.arange(4 * spell) / spell)
    shocks = random.normal(0, FORM / np.linalg.norm(fading), GAMES + len(fading) - 1)
    form = np.convolve(shocks, fading, "valid") + DRIFT * np.arange(GAMES) + random.normal(0, WILDNESS, GAMES)
    rates = RATES * np.exp(random.normal(0, SPREAD, len(RATES)) + form[:, None] - WILDNESS**2 / 2)
    chances = random.poisson(CHANCES, rates.shape)
    slips = random.binomial(chances, rates.clip(max=1))
    joins, totals = int(random.integers(*JOINS)), slips.sum(1).cumsum()
    lately = totals[joins - 1 : -AFTER] - totals[joins - 1 - LATELY : -AFTER - LATELY]
    start = joins + int(np.argmax(lately > BAD_RUN * LATELY * totals[joins - 1] / joins))
    noticed = random.binomial(slips[max(0, start - 500) : start].sum(0), NOTICED)
    focus = int(np.argmax(noticed / (RATES * CHANCES)))
    own = slips[: start + AFTER, focus]
    own[start:] = random.binomial(own[start:], 1 - planted)
    games = list(map(SlipCount, own.tolist(), chances[:, focus].tolist()))
    return follow_focus(str(focus), games, start, start)


def simulated_site(players: int, planted: float, spell: int, seed: int) -> list[FollowedFocus]:
    random = np.random.default_rng(seed)
    return [found for _ in range(players) if (found := simulated_player(random, planted, spell))]


def main() -> None:
    print("players | spell | planted | mean | intervals that hold it | mean width | without the control")
    for players, spell in KINDS_OF_SITE:
        for place, planted in enumerate((0, 1 / 3, 2 / 3)):
            sites = (
                simulated_site(players, planted, spell, 1000 * players + 100 * place + n)
                for n in range(SITES)
            )
            found = [one for site in sites if (one := part_removed(site))]
            print(
                f"{players} | {spell} | {planted:.2f} | {fmean(one.fraction for one in found):.3f}",
                f"| {sum(one.low <= planted <= one.high for one in found)} of {len(found)}",
                f"| {fmean(one.high - one.low for one in found):.2f}",
                f"| {fmean(one.uncontrolled for one in found):.2f}",
            )


if __name__ == "__main__":
    main()

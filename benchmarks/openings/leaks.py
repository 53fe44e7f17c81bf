"""Are the leaks real? Each file is one player's archive, oldest game first."""

import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import fmean

import click

from benchmarks.openings.archives import outings_by_player
from openings.estimates import Mean
from openings.game_opening import GameOpening
from openings.leaks import Leak, find_leaks
from openings.position_keys import positions_after
from openings.tree import visits_of

SHUFFLES = 10


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path)
def main(files: tuple[Path, ...]) -> None:
    chance = random.Random(0)
    real, shuffled = [], []
    later: dict[bool, list[float]] = {True: [], False: []}
    for path in files:
        archive = max(outings_by_player([path]).values(), key=len)
        for white in (True, False):
            games = [one for one in archive if one.white == white]
            real.append(_has_firm_leak(games))
            shuffled += [_has_firm_leak(_shuffled(games, chance)) for _ in range(SHUFFLES)]
            first, second = games[: len(games) // 2], games[len(games) // 2 :]
            for leak in find_leaks(visits_of(first)):
                later[leak.firm] += _gaps(leak, second)
    print(f"repertoires with a firm leak: {sum(real)} of {len(real)}")
    print(f"with the results shuffled: {sum(shuffled)} of {len(shuffled)}")
    for firm, gaps in later.items():
        gap = Mean.of(gaps)
        print(
            f"{'firm leaks' if firm else 'lines to watch'} of the older half, in the newer half: "
            f"{100 * gap.value:+.1f} ± {100 * gap.margin:.1f} points per 100 games ({gap.count:,} games)"
        )


def _has_firm_leak(games: Sequence[GameOpening]) -> bool:
    return any(leak.firm for leak in find_leaks(visits_of(games)))


def _shuffled(games: Sequence[GameOpening], chance: random.Random) -> list[GameOpening]:
    results = chance.sample(games, len(games))
    return [
        replace(one, score=other.score, expected=other.expected)
        for one, other in zip(games, results, strict=True)
    ]


def _gaps(leak: Leak, games: Sequence[GameOpening]) -> list[float]:
    position = positions_after(leak.line)[-1]
    par = fmean([one.surplus for one in games if position not in one.positions] or [0])
    return [one.surplus - par for one in games if position in one.positions]


if __name__ == "__main__":
    main()

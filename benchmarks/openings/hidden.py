"""Hide one of a player's openings: do the recommendations find it sooner than "most popular" does?"""

import random
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click
import numpy as np
from numpy.typing import NDArray

from benchmarks.openings.archives import players_in, records_in
from openings.club.building import ClubGame, build_table, club_games
from openings.club.table import ClubTable
from openings.game_opening import GameOpening
from openings.naming import openings_on_the_way
from openings.network.build import build
from openings.network.totals import OpeningTotals
from openings.network.values import Network
from openings.recommending import Learner, band_for, candidates, recommend
from openings.repertoire import rating_in
from openings.tree import grow, visits_of

LEAST_OPENINGS = 5
CLUB = 2000
FOLDS = {"tuning": (0, 1), "test": (2, 3)}
METHODS = ("ours", "most popular", "most popular at their rating")


@click.command()
@click.argument("files", nargs=-1, required=True, type=Path)
@click.option("--split", type=click.Choice(list(FOLDS)), default="test")
def main(files: tuple[Path, ...], split: str) -> None:
    records = list(records_in(files))
    players, games = players_in(records), club_games(records)
    del records
    rows = np.array([row for fold in FOLDS[split] for row in _fold(players, games, fold)])
    _report("players", rows[:, 1:])
    _report(f"of them are rated under {CLUB}", rows[(rows[:, 0] > 0) & (rows[:, 0] < CLUB), 1:])


def _report(label: str, found: NDArray[np.int64]) -> None:
    print(len(found), label)
    if not len(found):
        return
    resamples = np.random.default_rng(0).integers(len(found), size=(2000, len(found)))
    for name, scores in {"top 5": found <= 5, "top 10": found <= 10, "reciprocal rank": 1 / found}.items():
        print(f"{name}: ours {scores[:, 0].mean():.3f}")
        for at in (1, 2):
            lead = scores[:, 0].astype(float) - scores[:, at]
            low, high = np.percentile(lead[resamples].mean(axis=1), [2.5, 97.5])
            print(f"  {METHODS[at]} {scores[:, at].mean():.3f}; our lead is {low:+.3f} to {high:+.3f}")


def _fold(
    players: dict[str, list[GameOpening]], everyone: Sequence[ClubGame], fold: int
) -> Iterator[list[int]]:
    """Each player's rating and ranks. The network and the club table are built without those tested."""
    totals, held_out = OpeningTotals(), {}
    for key, games in players.items():
        if zlib.crc32(key.encode()) % 4 == fold and len({one.opening for one in games}) >= LEAST_OPENINGS:
            held_out[key] = games
        else:
            for one in games:
                totals.add(key, one)
    network = build(totals, "")
    table = build_table([one for one in everyone if held_out.keys().isdisjoint(one.players)], lambda _: None)
    for key, games in held_out.items():
        if ranks := _ranks(network, table, games, random.Random(key)):
            yield [rating_in(games) or 0, *ranks]


def _ranks(
    network: Network, table: ClubTable, games: Sequence[GameOpening], chance: random.Random
) -> list[int] | None:
    """Every method ranks the same candidates, and the hidden opening is always one of them."""
    passed = [(one, openings_on_the_way(one.positions, white=one.white)) for one in games]
    names = sorted({one.opening.name for one in games} & network.index.keys())
    for name in chance.sample(names, len(names)):
        rest = [one for one in games if one.opening.name != name]
        known = {other for one, on_the_way in passed if one.opening.name != name for other in on_the_way}
        hidden = network.nodes[network.index[name]]
        learner = Learner(Counter(one.opening.name for one in rest), known, rating_in(rest))
        popular = [network.nodes[at] for at in candidates(network, learner, hidden.opening.white)]
        if hidden in popular:
            white = hidden.opening.white
            learner = replace(learner, tree=grow(visits_of([one for one in rest if one.white == white])))
            ours = [one.node for one in recommend(network, learner, white, len(popular), table)]
            band = band_for(network, learner.rating)
            at_rating = (
                popular if band is None else sorted(popular, key=lambda node: -node.bands[band].players)
            )
            return [ranking.index(hidden) + 1 for ranking in (ours, popular, at_rating)]
    return None


if __name__ == "__main__":
    main()

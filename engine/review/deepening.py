"""Spend nodes on the positions that could still change where the game was lost.

The learned errors give many plausible versions of the game's win chances, and the rule gives each a ruling.
A position deserves a look as far as its error goes with the ruling, and a look would remove that error.
Repeat until no look is worth its nodes.
"""

from collections.abc import Collection
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.chances import BLUNDER, LEVEL, MISTAKE, PLAYABLE
from engine.review.doubt import Floats, read, shipped_model
from engine.review.timeline import Timeline

LADDER = (6_000, 24_000, 96_000)
"""The nodes of the looks that a position gets, one at a time. A fourth, of 300,000, removed no error."""
VERSIONS = 400
WORTH_A_LOOK = 0.0005
"""The least doubt about the ruling that 100,000 nodes must be expected to remove."""
GRADUAL, ENDING = 0, -1


def narrow_down(timeline: Timeline, budget: int) -> None:
    """Deepen the positions that matter, with at most about `budget` nodes."""
    limit, model = timeline.engine.nodes + budget, shipped_model()
    noise = _noise(timeline.last + 1, model.persistence)
    while timeline.engine.nodes < limit:
        reading = read(timeline)
        versions = reading.expected(model) + noise * reading.errors(model)
        doubts = _doubts(rulings(versions, timeline.moves_first, timeline.blameless()), noise)
        rungs = {
            one: rung
            for one in map(int, np.flatnonzero(doubts))
            if (rung := _next_rung(timeline.weight(one)))
        }
        gains = {one: doubts[one] * model.removed[rung] * 100_000 / rung for one, rung in rungs.items()}
        ranked = sorted((one for one in gains if gains[one] >= WORTH_A_LOOK), key=lambda one: -gains[one])
        if not ranked:
            return
        for position in sorted(
            (one for one in ranked[:2] if gains[one] >= gains[ranked[0]] / 2), reverse=True
        ):
            if timeline.engine.nodes < limit:
                timeline.look(position, rungs[position])


def rulings(versions: Floats, moves_first: bool, blameless: Collection[int]) -> NDArray[np.intp]:
    """`decisive_move` for each row of win chances at once: a ply, GRADUAL or ENDING."""
    plies = np.arange(versions.shape[1])
    drops = -np.diff(versions, prepend=versions[:, :1])
    drops[:, (plies % 2 != moves_first) | np.isin(plies, list(blameless))] = 0
    found = np.full(len(versions), GRADUAL)
    for level, enough in ((LEVEL, MISTAKE), (PLAYABLE, BLUNDER)):
        last = np.where(versions >= level, plies, -1).max(axis=1)
        start = np.where(last < 0, 0 if level == LEVEL else len(plies), last)
        since = np.where(plies > start[:, None], drops, 0)
        found = np.where(since.max(axis=1) >= enough, since.argmax(axis=1), found)
    return np.where(versions[:, -1] >= PLAYABLE, ENDING, found)


def _doubts(found: NDArray[np.intp], noise: Floats) -> Floats:
    """For each position, the variance of the ruling that its error explains, less what chance would."""
    votes = found[:, None] == np.unique(found)
    centred, scaled = votes - votes.mean(axis=0), np.tanh(noise) / np.tanh(noise).std(axis=0)
    explained = np.square(centred.T @ scaled / VERSIONS).sum(axis=0)
    doubts: Floats = np.maximum(0, explained - 3 * centred.var(axis=0).sum() / VERSIONS).round(6)
    return doubts


def _next_rung(nodes: int) -> int | None:
    return next((rung for rung in LADDER if rung > nodes), None)


@lru_cache(maxsize=16)
def _noise(positions: int, persistence: float) -> Floats:
    """Errors of mean size 1, a row for each version. They are seeded, so that a review can be repeated."""
    # RandomState's stream is frozen across NumPy's releases. A few errors are gross, as Student's t has them.
    noise = np.random.RandomState(0).standard_t(3, (positions, VERSIONS)).T
    for position in range(1, positions):
        noise[:, position] = (
            persistence * noise[:, position - 1] + (1 - persistence**2) ** 0.5 * noise[:, position]
        )
    scaled: Floats = noise / np.abs(noise).mean()
    return scaled

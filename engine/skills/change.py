"""Whether a player meets a focus's tests more often in one run of games than in another."""

import math
from dataclasses import dataclass
from enum import StrEnum

import numpy as np

from engine.moves.bitboards import Flags
from engine.skills.diagnosis import INTERVAL
from engine.skills.totals import Counts, Totals

SURE = 2.2
"""The standard errors that a change must pass. It is strict because a player looks again every few games."""
FEWEST_GAMES = 10
"""The fewest games on each side of a comparison, counting only those that had a test."""


class Change(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    UNCLEAR = "unclear"


@dataclass(frozen=True)
class Score:
    """The tests of a run of games."""

    games: int
    tests: int
    met: int
    peers_meet: float
    margin: float
    """Half the width of a 90% interval for the part that was met."""

    @property
    def part(self) -> float:
        return self.met / self.tests if self.tests else 0.0

    @property
    def peers_part(self) -> float:
        return self.peers_meet / self.tests if self.tests else 0.0


def score_of(totals: Totals, games: Flags | slice = slice(None)) -> Score:
    tests, missed = totals.chances[games], totals.observed[games]
    count = max(tests.sum(), 1)
    rate = (missed.sum() + 1) / (count + 2)
    # Tests of one game go wrong together, so the games' own scatter counts where it is the larger.
    variance = max(np.square(missed - rate * tests).sum(), count * rate * (1 - rate))
    met, peers = tests.sum() - missed.sum(), tests.sum() - totals.expected[games].sum()
    return Score(len(tests), int(tests.sum()), int(met), float(peers), INTERVAL * math.sqrt(variance) / count)


def change_between(totals: Totals, earlier: Flags, later: Flags) -> Change | None:
    """The change between two runs of games, or None with too few.

    Each is set against its own positions' peers.
    """
    if min(np.count_nonzero(totals.chances * side) for side in (earlier, later)) < FEWEST_GAMES:
        return None
    now, then = (
        Totals(totals.chances * side, totals.observed * side, totals.expected * side)
        for side in (later, earlier)
    )
    moved = Counts(now, then).difference()
    rise = score_of(totals, later).part - score_of(totals, earlier).part
    if abs(moved.effect) < SURE * math.sqrt(moved.variance) or moved.effect * rise >= 0:
        return Change.UNCLEAR
    return Change.BETTER if rise > 0 else Change.WORSE

"""What was learned from the archives: what peers do, and how much players really differ in each measure."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import msgspec
from scipy.special import expit

from engine.moves.bitboards import Floats
from engine.skills.expectations import SLIPS, Regression
from engine.skills.sample import Sample

TABLE = Path(__file__).with_name("peers.json")


@dataclass(frozen=True)
class Population:
    """One measure over all the archives, on the scale of its effect."""

    centre: float = 0.0
    """The effect of all their games together, which is taken for typical."""
    spread: float = 0.0
    """The standard deviation of what stays with a player from one stretch of games to the next."""
    players: int = 0


@dataclass(frozen=True)
class PeerTable:
    coefficients: dict[str, list[float]]
    """Each regression's coefficients."""
    populations: dict[str, Population]
    """Each measure's population."""


@cache
def shipped_table() -> PeerTable:
    return msgspec.json.decode(TABLE.read_bytes(), type=PeerTable)


class Peers:
    """What typical players would have done in one sample's positions."""

    def __init__(self, sample: Sample, table: PeerTable) -> None:
        self.sample, self.table = sample, table

    def expect(self, regression: Regression) -> Floats:
        chances: Floats = expit(regression.matrix(self.sample) @ self.table.coefficients[regression.name])
        return chances

    @cached_property
    def slip(self) -> Floats:
        """Each move's probability of being a slip."""
        return self.expect(SLIPS) * self.sample.in_doubt

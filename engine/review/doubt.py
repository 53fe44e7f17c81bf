"""How far a shallow search is from a deep one, as learned from games that Lichess analysed.

Two regressions read the scores around a position: one for what a deep search would make of it, and one for
how far off that is likely to be. `python -m benchmarks.review.learn` fits them.
"""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec
import numpy as np
from numpy.typing import NDArray

from engine.review.timeline import HINT_NODES, Timeline

Floats = NDArray[np.float64]
NEIGHBOURS = (-2, -1, 1, 2, 3, 4)
SHALLOWEST = 1_500
"""Nodes."""


@dataclass(frozen=True)
class DoubtModel:
    shift: tuple[float, ...]
    """Weights that give the points of win chance by which a deep search will differ."""
    spread: tuple[float, ...]
    """Weights that give the logarithm of the mean error that is left."""
    persistence: float
    """The correlation of one position's error with the next one's."""
    removed: dict[int, float]
    """The share of a position's squared error that a look removes, by its nodes."""


@dataclass(frozen=True)
class Reading:
    """A lost game's scores as the regressions take them. Each array has a row for each position."""

    chances: Floats
    shift_features: Floats
    spread_features: Floats
    settled: NDArray[np.bool_]
    """The positions whose score the file or the rules gave, so that there is nothing to estimate."""

    def expected(self, model: DoubtModel) -> Floats:
        """The loser's win chances, as a deep search is expected to give them."""
        shift = np.where(self.settled, 0, self.shift_features @ model.shift).round(2)
        return np.clip(self.chances + shift, 1, 99)

    def errors(self, model: DoubtModel) -> Floats:
        """The mean error of `expected`, in points."""
        return np.where(self.settled, 0, np.exp(self.spread_features @ model.spread)).round(2)


@cache
def shipped_model() -> DoubtModel:
    return msgspec.json.decode(files(__package__).joinpath("doubt.json").read_bytes(), type=DoubtModel)


def read(timeline: Timeline) -> Reading:
    positions, boards = range(timeline.last + 1), timeline.boards
    chances = np.array(timeline.chances())
    nodes = np.array([min(timeline.weight(one), HINT_NODES) for one in positions], dtype=float)
    settled = nodes >= HINT_NODES
    own = np.array([chances[one] if settled[one] else timeline.own_chance(one) for one in positions])
    to_move = np.array([1 if board.turn == timeline.side else -1 for board in boards])
    ending = np.array([(board.occupied & ~board.pawns & ~board.kings).bit_count() <= 6 for board in boards])
    queens = np.array([bool(board.queens) for board in boards])
    best = np.array([one < timeline.last and timeline.is_blameless(one + 1) for one in positions])
    edge, shallow = chances / 50 - 1, (nodes / SHALLOWEST) ** -0.25
    room = 1 - edge**2
    shift = [room, edge, (own - chances) / 10, to_move * room]
    shift += [edge * room * factor for factor in (1, edge**2, ending, queens)]
    spread = [np.ones_like(edge), np.log(room), np.abs(edge), np.log(shallow), ending, queens, best]
    spread += [
        to_move * edge,
        np.tanh(np.abs(own - chances) / 5),
        np.array([one.is_check() for one in boards]),
    ]
    for offset in NEIGHBOURS:
        # A neighbour's score is a second opinion, up to the size at which the gap is somebody's mistake.
        gap, deeper = _at(chances, offset) - chances, np.tanh(np.log(_at(nodes, offset) / nodes) / 2)
        small, large = np.tanh(gap / 8), np.tanh(gap / 25)
        shift += [small, small * deeper]
        spread += [np.abs(small)]
        if abs(offset) == 1:
            impossible, by_best = gap * to_move > 0, _at(best, min(offset, 0))
            shift += [large, small * impossible, large * impossible, small * by_best]
            spread += [np.abs(large), np.abs(large) * impossible, deeper]
    plain = np.column_stack(shift)
    return Reading(chances, np.hstack([plain, plain * shallow[:, None]]), np.column_stack(spread), settled)


def _at(values: NDArray[np.generic], offset: int) -> Floats:
    """For each position, the value of the one so many plies on, or of the game's first or last."""
    return values[np.clip(np.arange(len(values)) + offset, 0, len(values) - 1)].astype(np.float64)

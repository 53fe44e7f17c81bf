"""The rule that says where a game was lost, given the loser's win chance in every position."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

from engine.chances import BLUNDER, LEVEL, MISTAKE, PLAYABLE
from engine.review.findings import Verdict

SUSPECT = 8.0
"""The drop that earns a closer look. It is under a blunder's, since a shallow search sees only part of it."""
MAX_TURNING_POINTS = 3


@dataclass(frozen=True)
class Ruling:
    verdict: Verdict
    ply: int | None = None
    """The decisive move, which leads from position `ply - 1` to position `ply`."""


def decisive_move(chances: Sequence[float], moves_first: bool, blameless: Container[int] = ()) -> Ruling:
    """What lost the game.

    `chances` holds the loser's win chance at the start and after each ply. `moves_first` says whether
    ply 1 was theirs, and `blameless` holds the plies that were forced or the engine's own choice.
    """
    if chances[-1] >= PLAYABLE:
        return Ruling(Verdict.ENDING)
    for level, enough in ((PLAYABLE, BLUNDER), (LEVEL, MISTAKE)):
        start = last_at_least(chances, level)
        if start is None and level == PLAYABLE:
            continue
        drops = _drops(chances, moves_first, blameless, start or 0, enough)
        if drops:
            return Ruling(Verdict.MOVE, max(drops, key=drops.__getitem__))
    return Ruling(Verdict.GRADUAL)


def turning_points(chances: Sequence[float], moves_first: bool, blameless: Container[int] = ()) -> list[int]:
    """The plies of the player's largest blunders, in game order."""
    drops = _drops(chances, moves_first, blameless, 0, BLUNDER)
    return sorted(sorted(drops, key=drops.__getitem__, reverse=True)[:MAX_TURNING_POINTS])


def suspect_moves(chances: Sequence[float], moves_first: bool, blameless: Container[int] = ()) -> list[int]:
    """The plies that a closer look could show to be turning points, largest drop first."""
    drops = _drops(chances, moves_first, blameless, 0, SUSPECT)
    return sorted(drops, key=drops.__getitem__, reverse=True)[: 2 * MAX_TURNING_POINTS]


def last_at_least(chances: Sequence[float], level: float) -> int | None:
    """The last position in which the win chance was `level` or more."""
    for position in range(len(chances) - 1, -1, -1):
        if chances[position] >= level:
            return position
    return None


def _drops(
    chances: Sequence[float], moves_first: bool, blameless: Container[int], start: int, enough: float
) -> dict[int, float]:
    first = start + 1 if (start % 2 == 0) == moves_first else start + 2
    return {
        ply: drop
        for ply in range(first, len(chances), 2)
        if (drop := chances[ply - 1] - chances[ply]) >= enough and ply not in blameless
    }

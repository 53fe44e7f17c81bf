"""A tournament so far: what each player did in each round."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Turn:
    points: float = 0
    opponent: int | None = None
    """None for a bye, and for a round that the player missed."""
    white: bool | None = None
    """None unless a game was played, so also for a forfeit."""
    absent: bool = False
    """Whether it was the player's own choice not to be paired."""


ABSENT = Turn(absent=True)
Crosstable = Mapping[int, Sequence[Turn]]
"""Each player's turns, one for every round, in order of seeding: the strongest first."""


def score(turns: Sequence[Turn]) -> float:
    return sum(turn.points for turn in turns)


def colours(turns: Sequence[Turn]) -> list[bool]:
    return [turn.white for turn in turns if turn.white is not None]


def have_played(table: Crosstable, one: int, other: int) -> bool:
    return any(turn.opponent == other and turn.white is not None for turn in table[one])

"""The position to work on in a leak. It comes from the coaching app, which has the engine and drills."""

from dataclasses import dataclass

from engine.phrases import Phrase, worded


@worded(why="phrases")
@dataclass(frozen=True)
class Diagnosis:
    line: tuple[str, ...]
    """The moves that lead to the position."""
    played: str
    times: int
    game: int
    """The newest in which it was played."""
    better: str | None
    """None if no move that the player repeats is a mistake. The position is then where their habits end."""
    chance_lost: float
    """Points of win chance, against the best move."""
    why: str
    practice_url: str
    phrases: tuple[Phrase, ...] = ()
    """The facts that `why` puts into words."""

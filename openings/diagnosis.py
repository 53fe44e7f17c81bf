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
    """The newest game in which the move was played."""
    better: str | None
    """The better move. None if no repeated move is a mistake; the position is then where their habits end."""
    chance_lost: float
    """Points of win chance, against the best move."""
    why: str
    practice_url: str
    phrases: tuple[Phrase, ...] = ()
    """The facts that `why` puts into words."""

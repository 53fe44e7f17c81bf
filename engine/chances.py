"""From an engine's score to a chance of winning."""

import math

MATE = 100_000
"""A score of ±(MATE - n) is a mate in n."""
CAP = 1000
"""Centipawns beyond which nothing is any more won or lost."""
SLOPE = 0.00368208
"""Lichess's fit of results to centipawns."""
PIVOT = 250
"""Our centipawns from which an advantage is clear."""
STRETCH = 0.2
"""The power of the advantage by which the ratio grows up to there."""
PLAYABLE, LEVEL = 35.0, 50.0
"""The win chances from which a position is not lost, and not worse."""
INACCURACY, MISTAKE, BLUNDER = 5.0, 10.0, 15.0
"""Lichess's names for drops of so many points of win chance."""


def calibrated(cp: int, scale: float) -> int:
    """An engine's centipawns as Lichess would report them, given its version's scale.

    A longer search than ours sees a small edge fade and a large one cashed in, so the ratio is not fixed.
    """
    if scale == 1:
        return cp
    return round(cp * scale * math.pow(min(abs(cp) / PIVOT, 1), STRETCH))


def win_chance(cp: float) -> float:
    """The win chance, 0-100, of the side that is `cp` centipawns ahead. A mate counts as the cap."""
    return 100 / (1 + math.exp(-SLOPE * max(-CAP, min(CAP, cp))))


def mate_distance(score: int) -> int | None:
    """Moves until either side is mated, or None if the score is no mate."""
    return MATE - abs(score) if abs(score) > MATE - 1000 else None

"""From an engine's score to a chance of winning."""

import math

MATE = 100_000
"""A score of ±(MATE - n) is a mate in n."""
CAP = 1000
"""Centipawns beyond which nothing is any more won or lost."""
SLOPE = 0.00368208
"""Lichess's fit of results to centipawns."""


def win_chance(cp: float) -> float:
    """The win chance, 0-100, of the side that is `cp` centipawns ahead. A mate counts as the cap."""
    return 100 / (1 + math.exp(-SLOPE * max(-CAP, min(CAP, cp))))


def mate_distance(score: int) -> int | None:
    """Moves until either side is mated, or None if the score is no mate."""
    return MATE - abs(score) if abs(score) > MATE - 1000 else None

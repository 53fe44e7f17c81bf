"""The logistic curve that Elo ratings are built on."""

import math

LOWEST_SCORE = 0.05
HIGHEST_SCORE = 0.95
"""The curve runs to infinity at 0 and 1, where a short losing streak would be worth thousands of points."""


def clamp(score: float) -> float:
    return min(max(score, LOWEST_SCORE), HIGHEST_SCORE)


def rating_edge(score: float) -> float:
    """The rating lead over one's opponents at which `score` (0-1) is the expected result."""
    kept = clamp(score)
    return 400 * math.log10(kept / (1 - kept))

"""The model's probability for a move, once a deeper search has called that move best or a blunder.

The model's own search is too shallow to know that verdict: players find best moves more often than it
expects, and avoid blunders more often. `python -m benchmarks.moves WORK --part calibration` fits the two
corrections on validation players and checks them on test players.
"""

import math
from dataclasses import dataclass

CERTAIN = 1e-4


def log_odds(probability: float) -> float:
    held = min(max(probability, CERTAIN), 1 - CERTAIN)
    return math.log(held / (1 - held))


@dataclass(frozen=True)
class Correction:
    """A straight line in log odds."""

    slope: float
    shift: float

    def __call__(self, probability: float) -> float:
        return 1 / (1 + math.exp(-self.slope * log_odds(probability) - self.shift))


BEST = Correction(0.9, 0.18)
BLUNDER = Correction(0.98, -0.08)

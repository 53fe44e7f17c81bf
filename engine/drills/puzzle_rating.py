"""How hard an answer is, on the scale of Lichess's puzzle ratings. `library fit` makes the weights."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np

from engine.drills.solving import Task, features_of
from engine.moves.bitboards import Floats

FILE = Path(__file__).with_name("puzzle_rating.json")
EASIEST, HARDEST = 400, 2600
RIDGE = 10


@dataclass(frozen=True)
class RatingRule:
    """A straight line through `features_of`."""

    base: float
    weights: list[float]

    def rate(self, features: Floats) -> int:
        return round(float(np.clip(self.base + features @ self.weights, EASIEST, HARDEST)))


def difficulty_of(task: Task) -> int:
    return _shipped().rate(features_of(task))


def fit(features: Floats, ratings: Sequence[int]) -> RatingRule:
    """Ridge regression, stretched to the ratings' own spread, which a regression alone would narrow."""
    middle, spread = features.mean(0, dtype=float), features.std(0, dtype=float) + 1e-6
    scaled, wanted = (features - middle) / spread, np.array(ratings) - np.mean(ratings)
    weights = np.linalg.solve(scaled.T @ scaled + RIDGE * np.eye(len(middle)), scaled.T @ wanted)
    weights *= wanted.std() / (scaled @ weights).std() / spread
    return RatingRule(round(float(np.mean(ratings) - middle @ weights), 2), weights.round(3).tolist())


@cache
def _shipped() -> RatingRule:
    return msgspec.json.decode(FILE.read_bytes(), type=RatingRule)

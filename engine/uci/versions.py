"""What differs between versions of Stockfish. `python -m benchmarks.review.fit_engine` measures it."""

import re
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Fit:
    scale: float
    """What a clear advantage is multiplied by, to bring it towards Lichess's centipawns."""
    budget: float = 1.0
    """The part of the usual nodes with which it finds the decisive move as often as 15.1 does."""


FITS = {15.1: Fit(scale=1.25), 17.1: Fit(scale=1.17, budget=0.5)}
BEFORE_NORMALISING = Fit(scale=1.0)
"""The engines behind Lichess's curve. From 15.1 on, the same advantage has a smaller number."""


def fit_for(engine_name: str) -> Fit:
    """A version that was not measured gets the whole budget, and the scale of the last one before it.

    A name with no version, as a development build has, counts as the newest.
    """
    named = re.search(r"Stockfish (\d\d?(?:\.\d)?)\b", engine_name)
    version = float(named[1]) if named else float("inf")
    if version in FITS:
        return FITS[version]
    earlier = [one for one in FITS if one < version]
    return replace(FITS[max(earlier)], budget=1.0) if earlier else BEFORE_NORMALISING

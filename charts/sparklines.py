"""Small lines with no axis, as SVG points in a box of 100 by 100."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from charts.axis import axis_over
from charts.lines import polyline

TREND_POINTS = 10
BAND_POINTS = 80

Banded = tuple[float, float, float]
"""The line's value, then the top and the bottom of its band."""


@dataclass(frozen=True)
class BandedLine:
    rating: str
    band: str


def trend_line(values: Sequence[float]) -> str:
    """The points of a small line chart. Empty for fewer than two values."""
    kept = values[:: -max(1, round(len(values) / TREND_POINTS))][::-1]
    return polyline(kept, axis_over(kept)) if len(kept) > 1 else ""


def share_line(shares: Sequence[float]) -> str:
    """The points of a line of shares, drawn from zero with a little room above the largest."""
    return " ".join(_points(shares, 0, (max(shares) or 1) / 0.95))


def banded_lines(paths: Sequence[Sequence[Banded]]) -> list[BandedLine | None]:
    """All on one scale. A path of one point gets no line."""
    values = [value for path in paths for point in path for value in point]
    low, high = min(values, default=0), max(values, default=1)
    lines: list[BandedLine | None] = []
    for path in paths:
        kept = path[:: -math.ceil(len(path) / BAND_POINTS)][::-1]
        line, top, bottom = (_points(part, low, high) for part in zip(*kept, strict=True))
        lines.append(BandedLine(" ".join(line), " ".join(top + bottom[::-1])) if len(kept) > 1 else None)
    return lines


def _points(values: Sequence[float], low: float, high: float) -> list[str]:
    gaps = max(1, len(values) - 1)
    return [f"{100 * at / gaps:.1f},{100 * (high - one) / (high - low):.1f}" for at, one in enumerate(values)]

"""A value over time inside its band of doubt, beside a reference, with a mark at one moment."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from charts.axis import Tick, axis_over
from charts.lines import MOST_POINTS, polyline


@dataclass(frozen=True)
class BandChart:
    points: str
    """This and the next two are SVG points in a box of 100 by 100."""
    band: str
    reference: str
    ticks: tuple[Tick, ...]
    mark: float | None
    """The marked moment, in percent of the width."""


def band_chart(rows: Sequence[tuple[float, float, float, float]], mark: int | None) -> BandChart | None:
    """Each row is a value, its band's two ends and the reference. `mark` is the place of a row."""
    if len(rows) < 2:
        return None
    values, lows, highs, reference = zip(*rows[:: -math.ceil(len(rows) / MOST_POINTS)][::-1], strict=True)
    axis = axis_over([*lows, *highs, *reference])
    band = [*polyline(highs, axis).split(), *polyline(lows, axis).split()[::-1]]
    at = None if mark is None or mark < 0 else round(min(100, 100 * mark / (len(rows) - 1)), 2)
    return BandChart(polyline(values, axis), " ".join(band), polyline(reference, axis), axis.ticks, at)

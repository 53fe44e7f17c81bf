"""Line charts, laid out here so that templates only draw them."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

MOST_POINTS = 300


@dataclass(frozen=True)
class Tick:
    at: float
    """Percent of the chart's height, from the top."""
    label: str


@dataclass(frozen=True)
class LineChart:
    points: str
    """An SVG polyline in a box of 100 by 100."""
    ticks: tuple[Tick, ...]
    first: dt.date
    last: dt.date
    latest: float


def line_chart(series: Sequence[tuple[dt.datetime, float]], *, from_zero: bool = False) -> LineChart | None:
    """Values in order of time, spaced evenly: a year away from the board leaves no gap."""
    if len(series) < 2:
        return None
    stride = math.ceil(len(series) / MOST_POINTS)
    values = [value for _, value in series][::-stride][::-1]
    low, high = 0 if from_zero else min(values), max(values)
    step = _round_step((high - low) / 3 or 1)
    first, last = math.floor(low / step), max(math.ceil(high / step), math.floor(low / step) + 1)

    def height(value: float) -> float:
        return round(100 * (last - value / step) / (last - first), 2)

    points = " ".join(
        f"{100 * at / (len(values) - 1):.2f},{height(value)}" for at, value in enumerate(values)
    )
    ticks = tuple(Tick(height(line * step), f"{line * step:g}") for line in range(first, last + 1))
    return LineChart(points, ticks, series[0][0].date(), series[-1][0].date(), series[-1][1])


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)

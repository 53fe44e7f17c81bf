"""A value over time, with an axis and dates."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

from charts.axis import Axis, Tick, axis_over

MOST_POINTS = 300


@dataclass(frozen=True)
class LineChart:
    points: str
    """An SVG polyline in a box of 100 by 100."""
    ticks: tuple[Tick, ...]
    first: dt.date
    last: dt.date
    latest: int | float


def line_chart(series: Sequence[tuple[dt.datetime, float]], *, from_zero: bool = False) -> LineChart | None:
    """Values in order of time, spaced evenly: a year away from the board leaves no gap."""
    if len(series) < 2:
        return None
    stride = math.ceil(len(series) / MOST_POINTS)
    values = [value for _, value in series][::-stride][::-1]
    axis = axis_over([0, *values] if from_zero else values)
    return LineChart(
        polyline(values, axis), axis.ticks, series[0][0].date(), series[-1][0].date(), values[-1]
    )


def polyline(values: Sequence[float], axis: Axis) -> str:
    gaps = max(1, len(values) - 1)
    return " ".join(f"{100 * at / gaps:.2f},{axis.place(value)}" for at, value in enumerate(values))

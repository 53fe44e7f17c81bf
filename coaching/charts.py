"""Charts, laid out here so that templates only draw them."""

import datetime as dt
import math
from collections.abc import Sequence
from dataclasses import dataclass

MOST_POINTS = 300


@dataclass(frozen=True)
class Tick:
    at: float
    """Percent of the chart's height from the top, or of its width from the left."""
    label: str


@dataclass(frozen=True)
class LineChart:
    points: str
    """An SVG polyline in a box of 100 by 100."""
    ticks: tuple[Tick, ...]
    first: dt.date
    last: dt.date
    latest: float


@dataclass(frozen=True)
class ScatterChart:
    points: tuple[tuple[float, float], ...]
    """In percent of the width and the height."""
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    equal: tuple[float, float]
    """The heights, at the left and right edges, of the line on which both values are the same."""


@dataclass(frozen=True)
class Axis:
    """From one round value to another."""

    first: int
    last: int
    step: float
    upwards: bool

    def place(self, value: float) -> float:
        part = (value / self.step - self.first) / (self.last - self.first)
        return round(100 * (1 - part if self.upwards else part), 2)

    @property
    def ticks(self) -> tuple[Tick, ...]:
        values = (line * self.step for line in range(self.first, self.last + 1))
        return tuple(Tick(self.place(value), f"{value:g}") for value in values)


def axis_over(values: Sequence[float], *, upwards: bool = True) -> Axis:
    low, high = min(values), max(values)
    step = _round_step((high - low) / 3 or 1)
    first = math.floor(low / step)
    return Axis(first, max(math.ceil(high / step), first + 1), step, upwards)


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


def scatter_chart(points: Sequence[tuple[float, float]]) -> ScatterChart | None:
    if not points:
        return None
    across = axis_over([0, *(x for x, _ in points)], upwards=False)
    right = across.last * across.step
    up = axis_over([0, right, *(y for _, y in points)])
    placed = tuple((across.place(x), up.place(y)) for x, y in points)
    return ScatterChart(placed, across.ticks, up.ticks, (up.place(0), up.place(right)))


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)

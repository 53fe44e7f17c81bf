"""Pairs of values, against the line on which they are equal."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.axis import Tick, axis_over


@dataclass(frozen=True)
class ScatterChart:
    points: tuple[tuple[float, float], ...]
    """Each point's place, in percent of the width and the height."""
    x_ticks: tuple[Tick, ...]
    y_ticks: tuple[Tick, ...]
    equal: tuple[float, float]
    """The heights, at the left and right edges, of the line on which both values are the same."""


def scatter_chart(points: Sequence[tuple[float, float]]) -> ScatterChart | None:
    if not points:
        return None
    across = axis_over([0, *(x for x, _ in points)], upwards=False)
    right = across.last * across.step
    up = axis_over([0, right, *(y for _, y in points)])
    placed = tuple((across.place(x), up.place(y)) for x, y in points)
    return ScatterChart(placed, across.ticks, up.ticks, (up.place(0), up.place(right)))

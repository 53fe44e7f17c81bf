"""Estimates with their intervals on a shared axis, laid out so that a template only draws them."""

from collections.abc import Sequence
from dataclasses import dataclass

from charts.axis import Tick, axis_over


@dataclass(frozen=True)
class Interval:
    label: str
    text: str
    value: float
    low: float
    high: float
    marked: bool = False


@dataclass(frozen=True)
class IntervalPlot:
    rows: list[Interval]
    """The plotted intervals, in percent of the width."""
    ticks: tuple[Tick, ...]
    reference: float


def interval_plot(rows: Sequence[Interval], reference: float, reach: float) -> IntervalPlot | None:
    """A plot of intervals.

    They are cut at `reach` from the reference, so that a vague one squashes no other.
    """
    if not rows:
        return None
    floor = min(reference - reach, *(row.value for row in rows))
    ceiling = max(reference + reach, *(row.value for row in rows))
    ends = [(max(row.low, floor), min(row.high, ceiling)) for row in rows]
    axis = axis_over([reference, *(end for pair in ends for end in pair)], upwards=False)
    placed = [
        Interval(row.label, row.text, axis.place(row.value), axis.place(low), axis.place(high), row.marked)
        for row, (low, high) in zip(rows, ends, strict=True)
    ]
    return IntervalPlot(placed, axis.ticks, axis.place(reference))


def around_par(value: float, margin: float, reach: float) -> dict[str, float]:
    """One interval with zero in the middle and `reach` at either edge, in percent of the width."""
    values = {"low": value - margin, "middle": value, "high": value + margin}
    return {name: min(100, max(0, 50 + 50 * one / reach)) for name, one in values.items()}

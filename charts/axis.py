"""An axis with round ticks."""

import math
from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Tick:
    at: float
    """The tick's place, in percent of the height from the top or of the width from the left."""
    label: str


@dataclass(frozen=True)
class Axis:
    """A scale that runs from one round value to another."""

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


def _round_step(rough: float) -> float:
    power = 10.0 ** math.floor(math.log10(rough))
    return next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)

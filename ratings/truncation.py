"""V and W: how far a result moves the mean of a standard normal, and how much of its variance it removes.

Both are written with Mills' ratio, since the normal's density and tail are each zero as floats in an
extreme upset while their ratio is not.
"""

import math

FAR = 8.0
"""Standard deviations from which the continued fraction is exact to the last digit."""
NARROW = 1e-5
"""A draw margin under this is as good as a point."""
REMOTE = 1e3


def after_win(lead: float, margin: float) -> tuple[float, float]:
    """v and w after a win. `lead` is the winners' expected lead; it and the draw margin are in units of c."""
    shortfall = margin - lead
    if shortfall > FAR:
        excess = _excess(shortfall)
        return shortfall + excess, (shortfall + excess) * excess
    v = math.exp(-(shortfall**2) / 2) / math.sqrt(2 * math.pi) / _tail(shortfall)
    return v, v * (v - shortfall)


def after_draw(lead: float, margin: float) -> tuple[float, float]:
    """V is for the side whose expected lead is `lead`."""
    if margin < NARROW:
        return -lead, 1.0
    near, far = abs(lead) - margin, abs(lead) + margin
    if near > REMOTE:
        return -math.copysign(near, lead), 1.0
    decay = math.exp(-2 * abs(lead) * margin)
    mass = _mills(near) - decay * _mills(far)
    v = (1 - decay) / mass
    return -math.copysign(v, lead), min(1.0, max(0.0, v**2 - (near - decay * far) / mass))


def _tail(x: float) -> float:
    return math.erfc(x / math.sqrt(2)) / 2


def _mills(x: float) -> float:
    return 1 / (x + _excess(x)) if x > FAR else _tail(x) * math.sqrt(2 * math.pi) * math.exp(x**2 / 2)


def _excess(x: float) -> float:
    """The mean of a standard normal beyond x, less x."""
    rest = 0.0
    for term in range(30, 0, -1):
        rest = term / (x + rest)
    return rest

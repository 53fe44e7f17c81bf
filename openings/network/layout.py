"""Placing openings on the map: linked ones attract, and all repel."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from openings.network.null_model import Floats
from openings.network.ranks import percentiles

SPRINGS = 4
"""An opening's strongest edges that pull on it. With all of them the map is one knot."""
_STEPS = 300
_GRAVITY = 1.2


def lay_out(count: int, edges: Sequence[tuple[int, int, float, int]]) -> Floats:
    """Places, 0-1, for the nodes numbered under `count` (Fruchterman and Reingold's method)."""
    springs = np.zeros((count, count), np.float32)
    used: Counter[int] = Counter()
    for one, other, _, _ in sorted(edges, key=lambda edge: -edge[2]):
        if max(one, other) < count and min(used[one], used[other]) < SPRINGS:
            used.update((one, other))
            springs[one, other] = springs[other, one] = 1
    places = (np.random.default_rng(0).normal(size=(count, 2)) * np.sqrt(count) / 2).astype(np.float32)
    for step in range(_STEPS):
        squares = sum((places[:, None, axis] - places[None, :, axis]) ** 2 for axis in (0, 1)) + 0.01
        push = 1 / squares - springs * np.sqrt(squares) / 3
        force = push.sum(axis=1)[:, None] * places - push @ places - _GRAVITY * places
        length = np.linalg.norm(force, axis=1, keepdims=True) + 1e-9
        places += force / length * np.minimum(length, 3 * (1 - step / _STEPS) ** 2)
    return _evened((places - np.median(places, axis=0)).astype(np.float64))


def _evened(places: Floats) -> Floats:
    """Each keeps its direction from the middle and its order outwards, but together they fill the disc."""
    distance = np.linalg.norm(places, axis=1)
    radius = np.sqrt(percentiles(distance))
    evened: Floats = 0.5 + places * (radius / np.maximum(distance, 1e-9) / 2)[:, None]
    return evened

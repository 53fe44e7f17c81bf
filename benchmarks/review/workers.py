"""Whether a second worker doubles the pace."""

import time
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import cache

from benchmarks.review.decisive import reviewed
from benchmarks.review.losses import Loss
from engine.uci.stockfish import Stockfish


def report(losses: Sequence[Loss]) -> None:
    one, two = (_wall_seconds(losses, workers) for workers in (1, 2))
    print(f"{len(losses)} losses: one worker {one:.1f} s, two {two:.1f} s, {one / two:.2f} times as fast")


def _wall_seconds(losses: Sequence[Loss], workers: int) -> float:
    began = time.perf_counter()
    with ProcessPoolExecutor(workers) as pool:
        list(pool.map(_review, losses))
    return time.perf_counter() - began


def _review(loss: Loss) -> int | None:
    return reviewed(_own_engine(), loss)


@cache
def _own_engine() -> Stockfish:
    return Stockfish()

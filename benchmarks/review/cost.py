"""Where a worker's time and memory go."""

import resource
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from engine.uci.stockfish import Stockfish
from engine.uci.versions import Fit

BYTES_PER_UNIT = 1 if sys.platform == "darwin" else 1024


@contextmanager
def metered_engine(jobs: int, job: str, fit: Fit | None = None) -> Iterator[Stockfish]:
    """An engine for so many jobs, which prints their cost when they are done. Times are CPU time."""
    engine_before, python_before = engine_seconds(), time.process_time()
    with Stockfish() as engine:
        engine.fit = fit or engine.fit
        yield engine
    in_engine, in_python = engine_seconds() - engine_before, time.process_time() - python_before
    peaks = (resource.getrusage(who).ru_maxrss for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    print(
        f"  {engine.nodes / jobs / 1e6:.2f}M nodes and {(in_engine + in_python) / jobs:.2f} s a {job}, "
        f"{in_engine / (in_engine + in_python):.1%} of it in the engine; "
        f"worker and engine peak at {sum(peaks) * BYTES_PER_UNIT / 1e6:.0f} MB"
    )


def engine_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime

"""Engine work on many inputs at once, for commands that run with no database."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from coaching.reviews.played_game import played_game
from coaching.reviews.worker_engine import worker_engine
from engine.review import review_game
from engine.review.findings import Review
from engine.uci.stockfish import EngineCrashed, EngineHung, find_stockfish
from games.perspective import winner
from games.record import GameRecord

Given = TypeVar("Given")
Found = TypeVar("Found")


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def across_workers(work: Callable[[Given], Found], inputs: Sequence[Given], workers: int) -> Iterator[Found]:
    """Results in the order of the inputs."""
    if inputs:
        find_stockfish()
    if min(workers, len(inputs)) <= 1:
        yield from map(work, inputs)
        return
    # Not forked: a child would share the pipes of any engine that this process has started.
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(min(workers, len(inputs)), context, initializer=_follow_parent)
    try:
        yield from pool.map(work, inputs)
    finally:
        pool.shutdown(cancel_futures=True)


def review_loss(record: GameRecord, use_hints: bool = True, *, brief: bool = False) -> Review:
    """A won-or-lost game, from the loser's side."""

    def attempt() -> Review:
        game, loser = played_game(record), not winner(record)
        return review_game(worker_engine(), game, loser, use_hints=use_hints, brief=brief)

    try:
        return attempt()
    except (EngineCrashed, EngineHung):
        return attempt()


def _follow_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()

"""Keeping the web server and the workers running, and stopping all of them together."""

import logging
import math
import multiprocessing
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
import uuid
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import IO

from django.db import connections

from elocoach.strays import MARK_VARIABLE, end_all
from jobs.queue import queues
from push.bell import SUPERVISOR, Bell, hang_bells

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8
LOOK_SECONDS, LEAST_PAUSE_SECONDS = 1.0, 0.1


@dataclass(frozen=True)
class Service:
    name: str
    run: Callable[[], object]
    """Called in a fork, which shares the memory of all that this process has loaded."""
    niceness: int = 0
    """Reviews use whole cores, so they give way to pages and to a player at a board."""
    started_by: frozenset[str] = frozenset()
    """The queues whose work starts the service, which then ends by itself. With none, it always runs."""
    once: bool = False


def command(*arguments: str) -> Callable[[], object]:
    """A service that is a program of its own. The words are what follows `python -m`."""
    return partial(os.execv, sys.executable, _python(*arguments))


class _Child:
    def __init__(self, service: Service, mark: str, watcher: IO[bytes]) -> None:
        self.service, self._mark, self._watcher = service, mark, watcher
        self.process: BaseProcess | None = None
        self.not_before = 0.0

    def start(self) -> None:
        connections.close_all()
        self.process = multiprocessing.get_context("fork").Process(target=self._run)
        self.process.start()
        self._report(self.process.pid)

    def clear_up_if_ended(self) -> None:
        if self.process and (status := self.process.exitcode) is not None:
            if status and not self.service.once:
                logger.warning("%s stopped with status %d; starting it again.", self.service.name, status)
            pause = math.inf if self.service.once else LOOK_SECONDS if status else 0
            self.not_before = time.monotonic() + pause
            self.kill()

    def kill(self) -> None:
        if self.process and self.process.pid:
            self.process.kill()
            end_all(self._mark, [self.process.pid])
            self.process.join()
            self.process.close()
            self.process = None
            self._report(0)

    def _run(self) -> None:
        # In a group of its own a child misses the terminal's Ctrl-C, and is stopped in order by `_stop`.
        os.setpgid(0, 0)
        for number in _stop_signals():
            signal.signal(number, signal.SIG_DFL)
        self._watcher.close()
        os.nice(self.service.niceness)
        os.environ[MARK_VARIABLE] = self._mark
        self.service.run()

    def _report(self, group: int | None) -> None:
        with suppress(BrokenPipeError):
            self._watcher.write(f"{self._mark} {group}\n".encode())


def supervise(services: Sequence[Service], queues_with_work: Callable[[], Collection[str]] = tuple) -> None:
    """Run until interrupted or terminated, starting whatever is needed and not running."""
    stopping = threading.Event()
    for number in _stop_signals():
        signal.signal(number, lambda *_: stopping.set())
    mark, folder = uuid.uuid4().hex, tempfile.mkdtemp(prefix="elocoach-")
    hang_bells(Path(folder), [SUPERVISOR, *queues()])
    bell, watching = Bell(SUPERVISOR), _python("elocoach.strays", mark, folder)
    with subprocess.Popen(watching, stdin=subprocess.PIPE, bufsize=0, process_group=0) as watcher:
        assert watcher.stdin
        children = [_Child(one, f"{mark}-{place}.", watcher.stdin) for place, one in enumerate(services)]
        try:
            while not stopping.wait(LEAST_PAUSE_SECONDS):
                _start_needed(children, queues_with_work)
                bell.wait(LOOK_SECONDS)
        finally:
            _stop(children)


def _start_needed(children: Sequence[_Child], queues_with_work: Callable[[], Collection[str]]) -> None:
    for child in children:
        child.clear_up_if_ended()
    missing = [child for child in children if not child.process and child.not_before <= time.monotonic()]
    busy = queues_with_work() if any(child.service.started_by for child in missing) else ()
    for child in missing:
        if not child.service.started_by or child.service.started_by.intersection(busy):
            child.start()


def _stop(children: Sequence[_Child]) -> None:
    running = [child.process for child in children if child.process]
    for process in running:
        process.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    while any(process.is_alive() for process in running) and time.monotonic() < deadline:
        time.sleep(LEAST_PAUSE_SECONDS)
    for child in children:
        child.kill()


def _stop_signals() -> list[signal.Signals]:
    """nohup ignores SIGHUP on purpose."""
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    return [signal.SIGINT, signal.SIGTERM, *hang_up]


def _python(*arguments: str) -> list[str]:
    # -P keeps a folder named "games" in the working directory from hiding our package.
    return [sys.executable, "-P", "-m", *arguments]

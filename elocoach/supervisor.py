"""Keeping the web server and the workers running, and stopping all of them together."""

import logging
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
from pathlib import Path

from elocoach.strays import MARK_VARIABLE, end_marked
from jobs.bell import SUPERVISOR, Bell, hang_bells
from jobs.queue import queues

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8
LOOK_SECONDS, LEAST_PAUSE_SECONDS = 1.0, 0.1


@dataclass(frozen=True)
class Service:
    name: str
    arguments: tuple[str, ...]
    """What follows `python -m`."""
    niceness: int = 0
    """Reviews use whole cores, so they give way to pages and to a player at a board."""
    descriptors: tuple[int, ...] = ()
    started_by: frozenset[str] = frozenset()
    """It is started when one of these queues has work, and ends by itself. With none, it always runs."""


class _Child:
    def __init__(self, service: Service, mark: str) -> None:
        self.service, self._mark = service, mark
        self.process: subprocess.Popen[bytes] | None = None
        self.not_before = 0.0

    def start(self) -> None:
        # In a group of its own a child misses the terminal's Ctrl-C, and is stopped in order by `_stop`.
        self.process = subprocess.Popen(
            _python(*self.service.arguments),
            stdin=subprocess.DEVNULL,
            process_group=0,
            pass_fds=self.service.descriptors,
            env={**os.environ, MARK_VARIABLE: self._mark},
            preexec_fn=lambda: os.nice(self.service.niceness),
        )

    def clear_up_if_ended(self) -> None:
        if self.process and (status := self.process.poll()) is not None:
            if status:
                logger.warning("%s stopped with status %d; starting it again.", self.service.name, status)
            self.not_before = time.monotonic() + (LOOK_SECONDS if status else 0)
            self.kill()

    def kill(self) -> None:
        if self.process:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()
            end_marked(self._mark)
            self.process = None


def supervise(services: Sequence[Service], queues_with_work: Callable[[], Collection[str]] = tuple) -> None:
    """Run until interrupted or terminated, starting whatever is needed and not running."""
    stopping = threading.Event()
    # nohup ignores SIGHUP on purpose.
    hang_up = [] if signal.getsignal(signal.SIGHUP) == signal.SIG_IGN else [signal.SIGHUP]
    for number in (signal.SIGINT, signal.SIGTERM, *hang_up):
        signal.signal(number, lambda *_: stopping.set())
    mark, folder = uuid.uuid4().hex, tempfile.mkdtemp(prefix="elocoach-")
    hang_bells(Path(folder), [SUPERVISOR, *queues()])
    bell = Bell(SUPERVISOR)
    children = [_Child(service, f"{mark}-{place}.") for place, service in enumerate(services)]
    with subprocess.Popen(_python("elocoach.strays", mark, folder), stdin=subprocess.PIPE, process_group=0):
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
    for process in running:
        with suppress(subprocess.TimeoutExpired):
            process.wait(max(0, deadline - time.monotonic()))
    for child in children:
        child.kill()


def _python(*arguments: str) -> list[str]:
    # -P keeps a folder named "games" in the working directory from hiding our package.
    return [sys.executable, "-P", "-m", *arguments]

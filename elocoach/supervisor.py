"""Keeping the web server and the workers running, and stopping all of them together."""

import ctypes
import logging
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

logger = logging.getLogger(__name__)

GRACE_SECONDS = 8
_PR_SET_PDEATHSIG = 1


@dataclass(frozen=True)
class Service:
    name: str
    arguments: tuple[str, ...]
    """What follows `python -m`."""
    niceness: int = 0
    """Reviews use whole cores, so they give way to pages and to a player at a board."""
    descriptors: tuple[int, ...] = ()


def supervise(services: Sequence[Service]) -> None:
    """Run until interrupted or terminated, starting again whatever stops by itself."""
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        if (
            number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN
        ):  # nohup ignores it on purpose.
            signal.signal(number, lambda *_: stopping.set())
    children = [_start(service) for service in services]
    try:
        while not stopping.wait(1):
            for place, (service, child) in enumerate(zip(services, children, strict=True)):
                if child.poll() is not None:
                    logger.warning(
                        "%s stopped with status %d; starting it again.", service.name, child.returncode
                    )
                    _kill_group(child)
                    children[place] = _start(service)
    finally:
        _stop(children)


def _start(service: Service) -> subprocess.Popen[bytes]:
    # In a group of its own a child misses the terminal's Ctrl-C, and is stopped in order by `_stop`.
    # -P keeps a folder named "games" in the working directory from hiding our package.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", *service.arguments],
        stdin=subprocess.DEVNULL,
        process_group=0,
        pass_fds=service.descriptors,
        preexec_fn=partial(_prepare_child, service.niceness),
    )


def _prepare_child(niceness: int) -> None:
    os.nice(niceness)
    if sys.platform == "linux":
        # So that even `kill -9` on this process leaves nothing behind.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGTERM)


def _stop(children: Sequence[subprocess.Popen[bytes]]) -> None:
    for child in children:
        child.terminate()
    deadline = time.monotonic() + GRACE_SECONDS
    for child in children:
        with suppress(subprocess.TimeoutExpired):
            child.wait(max(0, deadline - time.monotonic()))
        _kill_group(child)
        child.wait()


def _kill_group(child: subprocess.Popen[bytes]) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, signal.SIGKILL)

"""Ending all that a service has started, hung engines included. Each such process inherits a mark.

`python -m elocoach.strays MARK FOLDER` ends them all and removes the folder once its input closes, as it
does however the supervisor dies.
"""

import os
import shutil
import signal
import sys
import time
from contextlib import suppress

import psutil

MARK_VARIABLE = "ELOCOACH_SERVICE"
GRACE_SECONDS = 3


def marked(mark: str) -> list[int]:
    """The processes whose mark starts with this one."""
    everyone = psutil.process_iter(["environ"])
    return [
        one.pid for one in everyone if (one.info["environ"] or {}).get(MARK_VARIABLE, "").startswith(mark)
    ]


def end_marked(mark: str, how: signal.Signals = signal.SIGKILL) -> None:
    for pid in marked(mark):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(pid, how)


def main(mark: str, folder: str) -> None:
    sys.stdin.read()
    end_marked(mark, signal.SIGTERM)
    deadline = time.monotonic() + GRACE_SECONDS
    while marked(mark) and time.monotonic() < deadline:
        time.sleep(0.1)
    end_marked(mark)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

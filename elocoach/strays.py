"""Ending all that a service has started. An engine has a process group of its own, but inherits a mark.

`python -m elocoach.strays MARK FOLDER` reads each service's process group from its input. When that closes,
as it does however the supervisor dies, it ends them all and removes the folder.
"""

import os
import shutil
import signal
import sys
import time
from collections.abc import Iterable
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


def end_all(mark: str, groups: Iterable[int], how: signal.Signals = signal.SIGKILL) -> None:
    for target in (*(-group for group in groups if group), *marked(mark)):
        with suppress(ProcessLookupError, PermissionError):
            os.kill(target, how)


def main(mark: str, folder: str) -> None:
    groups = {service: int(group) for service, group in map(str.split, sys.stdin)}.values()
    end_all(mark, groups, signal.SIGTERM)
    if any(groups):
        time.sleep(GRACE_SECONDS)
    end_all(mark, groups)
    shutil.rmtree(folder, ignore_errors=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

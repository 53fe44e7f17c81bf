"""Waking embedded workers at once. A bell that is not heard loses no work: they also look every second."""

import os
import select
import time
from contextlib import suppress
from pathlib import Path

FOLDER_VARIABLE = "ELOCOACH_BELLS"
SUPERVISOR = "supervisor"
"""The bell of the supervisor, which starts the workers that are not running."""


def hang_bells(folder: Path, names: list[str]) -> None:
    """Make a named pipe for each name. Processes that this one starts then find them."""
    for name in names:
        os.mkfifo(folder / name)
    os.environ[FOLDER_VARIABLE] = str(folder)


def ring(name: str) -> None:
    # It fails if nobody is listening, or if the pipe is full of rings already.
    with suppress(OSError, KeyError):
        pipe = os.open(Path(os.environ[FOLDER_VARIABLE], name), os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(pipe, b".")
        finally:
            os.close(pipe)


class Bell:
    def __init__(self, name: str) -> None:
        folder = os.environ.get(FOLDER_VARIABLE)
        # Open for writing too, or it would read as ended whenever nobody is ringing.
        self._pipe = os.open(Path(folder, name), os.O_RDWR | os.O_NONBLOCK) if folder else None

    def wait(self, seconds: float) -> None:
        if self._pipe is None:
            # A worker that was started by hand has no bell.
            time.sleep(seconds / 10)
        elif select.select([self._pipe], [], [], seconds)[0]:
            with suppress(BlockingIOError):
                os.read(self._pipe, 65536)

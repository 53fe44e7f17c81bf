"""Waking the other processes of an embedded site at once, through named pipes.

A bell that is not heard loses nothing: whoever waits for it also looks now and then.
"""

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


def bells_named(pattern: str) -> list[str]:
    folder = os.environ.get(FOLDER_VARIABLE)
    return [path.name for path in Path(folder).glob(pattern)] if folder else []


def ring(name: str, message: str = "") -> None:
    # It fails if nobody is listening, or if the pipe is full of rings already.
    with suppress(OSError, KeyError):
        pipe = os.open(Path(os.environ[FOLDER_VARIABLE], name), os.O_WRONLY | os.O_NONBLOCK)
        try:
            os.write(pipe, f"{message}\n".encode())
        finally:
            os.close(pipe)


class Bell:
    def __init__(self, name: str) -> None:
        folder = os.environ.get(FOLDER_VARIABLE)
        # Open for writing too, or it would read as ended whenever nobody is ringing.
        self.pipe = os.open(Path(folder, name), os.O_RDWR | os.O_NONBLOCK) if folder else None

    def wait(self, seconds: float) -> None:
        if self.pipe is None:
            # A worker that was started by hand has no bell.
            time.sleep(seconds / 10)
        elif select.select([self.pipe], [], [], seconds)[0]:
            self.messages()

    def messages(self) -> list[str]:
        """The messages of the rings since the last call."""
        with suppress(BlockingIOError):
            return os.read(self.pipe, 65536).decode().split() if self.pipe is not None else []
        return []

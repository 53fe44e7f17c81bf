"""Where a command's games come from."""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO, cast

import click

from elocoach.cli.terminal import progress_bar
from games.pgn import read_games
from games.record import GameRecord, Skipped, Unreadable

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


def read_files(paths: Sequence[Path]) -> Iterator[GameRecord | Skipped]:
    """The games of all files, numbered on from one file to the next."""
    index = 0
    for path in paths:
        with ExitStack() as stack:
            bar = stack.enter_context(progress_bar())
            task = bar.add_task(f"Reading {path.name}", total=1)
            try:
                file = _seekable(stack.enter_context(path.open("rb")), stack)
                for item in read_games(file, on_progress=lambda share: bar.update(task, completed=share)):  # noqa: B023
                    yield item if item.index == index else replace(item, index=index)
                    index += 1
            except Unreadable as error:
                raise click.UsageError(f"{path}: {error}") from error
            except OSError as error:
                raise click.UsageError(f"{path}: {error.strerror}.") from error


def _seekable(file: BinaryIO, stack: ExitStack) -> BinaryIO:
    """A pipe is copied first, because archives are read from their end."""
    if file.seekable():
        return file
    copy = cast(BinaryIO, stack.enter_context(tempfile.TemporaryFile()))  # noqa: SIM115
    shutil.copyfileobj(file, copy)
    copy.seek(0)
    return copy

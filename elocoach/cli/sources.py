"""Where a command's games come from."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from elocoach.cli.terminal import err, progress_bar
from games.pgn import PgnFile
from games.pgn.text_stream import encoding_named
from games.record import GameRecord, Site, Skipped, Unreadable
from games.sites import (
    NAMES,
    ClosedAccount,
    RateLimited,
    SiteError,
    SiteUnavailable,
    UnknownAccount,
    configured_site,
)

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
RETRY_SECONDS = (1, 3)


def _keep_encoding(context: click.Context, option: click.Parameter, name: str | None) -> None:
    try:
        context.meta["encoding"] = encoding_named(name) if name else ""
    except ValueError as error:
        raise click.UsageError(str(error)) from error


encoding_option = click.option(
    "--encoding",
    metavar="NAME",
    expose_value=False,
    callback=_keep_encoding,
    help="Of the PGN, such as windows-1251.  [default: Unicode, or else Western European]",
)


def chosen_encoding() -> str:
    context = click.get_current_context(silent=True)
    return str(context.meta.get("encoding", "")) if context else ""


def note_encoding(path: Path, file: PgnFile) -> None:
    if file.assumed_western:
        err.print(
            f"{path.name} is not Unicode, so Western European (windows-1252) was assumed. "
            "If its names look wrong, add --encoding NAME, such as windows-1251."
        )


def read_files(paths: Sequence[Path]) -> Iterator[GameRecord | Skipped]:
    """The games of all files, numbered on from one file to the next."""
    index = 0
    for path in paths:
        with progress_bar() as bar:
            task = bar.add_task(f"Reading {path.name}", total=1)
            file = PgnFile(path, chosen_encoding(), lambda share: bar.update(task, completed=share))  # noqa: B023
            try:
                for item in file:
                    yield item if item.index == index else replace(item, index=index)
                    index += 1
            except Unreadable as error:
                raise click.UsageError(f"{path}: {error}") from error
            except OSError as error:
                raise click.UsageError(f"{path}: {error.strerror}.") from error
        note_encoding(path, file)


def fetch_games(
    site: Site, name: str, enough: Callable[[GameRecord], bool]
) -> tuple[str, list[GameRecord | Skipped]]:
    """The name as the site spells it, and its games, newest first, until `enough` is true of one."""
    download = _Download(site, name, enough)
    while True:
        try:
            download.go_on()
            break
        except (UnknownAccount, ClosedAccount) as error:
            raise click.UsageError(str(error)) from error
        except SiteError as error:
            download.wait_out(error)
    if not download.items:
        raise click.UsageError(f"{download.spelling} has no finished games on {NAMES[site]}.")
    return download.spelling, download.items


class _Download:
    def __init__(self, site: Site, name: str, enough: Callable[[GameRecord], bool]) -> None:
        self.spelling = ""
        self.items: list[GameRecord | Skipped] = []
        self._site, self._name, self._enough = site, name, enough
        self._cursor: dict[str, Any] = {}
        self._failures = 0

    def go_on(self) -> None:
        client = configured_site(self._site, asker=self._name)
        self.spelling = self.spelling or client.check_account(self._name).name
        label = f"Fetching from {NAMES[self._site]}"
        with progress_bar() as bar, closing(client.fetch(self.spelling, self._cursor)) as batches:
            task = bar.add_task(label, total=None)
            for batch in batches:
                if batch.cursor != self._cursor:
                    self._cursor, self._failures = batch.cursor, 0
                self.items += batch.items
                bar.update(task, description=f"{label}: {len(self.items):,} games")
                if any(self._enough(item) for item in batch.items if isinstance(item, GameRecord)):
                    return

    def wait_out(self, error: SiteError) -> None:
        if self._failures == len(RETRY_SECONDS) or not isinstance(error, RateLimited | SiteUnavailable):
            raise click.ClickException(str(error)) from error
        if isinstance(error, RateLimited):
            err.print(str(error))
        time.sleep(error.wait if isinstance(error, RateLimited) else RETRY_SECONDS[self._failures])
        self._failures += 1

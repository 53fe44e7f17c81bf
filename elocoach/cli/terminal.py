"""Output that all commands share. Results go to standard output, and all else to standard error."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from coaching.terminal.parallel import cores

Item = TypeVar("Item")

# Names come from files, so nothing that is printed may be read as markup.
out = Console(markup=False, highlight=False, emoji=False)
err = Console(markup=False, highlight=False, emoji=False, stderr=True)

json_option = click.option(
    "--json", "as_json", is_flag=True, help="Print one JSON document and nothing else."
)
workers_option = click.option(
    "--workers",
    type=click.IntRange(1, 256),
    default=cores,
    help="Engines to run at once.  [default: one a core]",
)


def print_json(document: Any) -> None:
    click.echo(json.dumps(document, indent=2))


def progress_bar() -> Progress:
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TaskProgressColumn()
    return Progress(*columns, TimeRemainingColumn(), console=err, transient=True, disable=not err.is_terminal)


def tracked(items: Iterable[Item], total: int, label: str) -> Iterator[Item]:
    """Show a bar in a terminal, and a line for each tenth in a log."""
    with progress_bar() as bar:
        task = bar.add_task(label, total=total)
        for done, item in enumerate(items, 1):
            bar.update(task, completed=done, description=f"{label} {done}/{total}")
            if not err.is_terminal and total >= 20 and done * 10 // total > (done - 1) * 10 // total:
                err.print(f"{label} {done}/{total}")
            yield item

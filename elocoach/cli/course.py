"""`elocoach course`: for whoever edits the course's files."""

from pathlib import Path

import click

from engine.uci.stockfish import Stockfish
from practice.course.checking import build_table, faults_in
from practice.course.units import FOLDER, read_course

folder_argument = click.argument(
    "folder", type=click.Path(exists=True, file_okay=False, path_type=Path), default=FOLDER
)


@click.group()
def course() -> None:
    """Check the course's files, after editing them."""


@course.command()
@folder_argument
def check(folder: Path) -> None:
    """List every fault in the course's files."""
    _report(folder)


@course.command()
@folder_argument
def build(folder: Path) -> None:
    """Have the engine answer the positions that are new, then list every fault."""
    with Stockfish() as engine:
        click.echo(f"New positions answered: {build_table(read_course(folder), folder, engine)}.")
    _report(folder)


def _report(folder: Path) -> None:
    read = read_course(folder)
    if faults := list(faults_in(read)):
        click.echo("\n".join(faults))
        raise click.UsageError(f"The course has faults: {len(faults)}.")
    if not read.units:
        raise click.UsageError(f"{folder} has no folder with a level.toml and a unit.")
    exercises = sum(len(unit.file.exercise + unit.file.check) for unit in read.units.values())
    click.echo(f"No faults. Levels: {len(read.levels)}, units: {len(read.units)}, exercises: {exercises}.")

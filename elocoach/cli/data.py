"""Backing up, restoring and moving the database."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import click
from django.db import OperationalError

from elocoach.cli.site import with_django


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
def backup(file: Path) -> None:
    """Write everything to one zip file. The site can keep running."""
    click.echo(f"Saved {_rows_from('back_up', file):,} rows to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
def restore(file: Path) -> None:
    """Fill an empty data folder or database from a backup, with the site stopped."""
    click.echo(f"Restored {_rows_from('restore', file):,} rows.")


@click.command()
@click.argument("database_url")
def move(database_url: str) -> None:
    """Copy everything to an empty Postgres database, with the site stopped. The old one is left as it is."""
    if not database_url.startswith(("postgres://", "postgresql://")):
        raise click.UsageError("Give the database as postgres://USER:PASSWORD@HOST/NAME.")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "backup.zip")
        _rows_from("back_up", file)
        command = [sys.executable, "-P", "-m", "elocoach", "restore", str(file)]
        if status := subprocess.call(command, env=os.environ | {"DATABASE_URL": database_url}):
            sys.exit(status)
    click.echo("Set DATABASE_URL to that database, and start the site.")


def _rows_from(action: str, file: Path) -> int:
    module = with_django("elocoach.backup")
    try:
        return int(getattr(module, action)(file))
    except module.BackupError as error:
        raise click.UsageError(str(error)) from error
    except OSError as error:
        raise click.UsageError(f"{file} cannot be used: {error.strerror}.") from error
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from error

"""The `elocoach` command."""

import gc
import os
import sys

import click

from elocoach.cli import (
    check_sync,
    course,
    data,
    drills,
    explain,
    games,
    library,
    moves,
    openings,
    pieces,
    report,
    review,
    site,
    skills,
    style,
)
from engine.uci.stockfish import EngineError


@click.group(
    commands=[
        site.serve,
        site.worker,
        site.admin,
        site.reset_link,
        site.health,
        check_sync.check_sync,
        data.backup,
        data.restore,
        data.move,
        report.report,
        skills.skills,
        drills.drills,
        games.games,
        review.review,
        explain.explain,
        openings.openings,
        moves.moves,
        style.style,
        pieces.pieces,
        library.library,
        course.course,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="elocoach")
def elocoach() -> None:
    """Find the habits behind your chess losses, and what fixing each is worth."""


def main() -> None:
    """Bad input ends with status 2 and one line; a fault of the machine with status 1 and one line."""
    # At Python's default, looking for garbage is a third of the time of a start or a migration.
    gc.set_threshold(20_000)
    try:
        elocoach.main(prog_name="elocoach", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
    except click.ClickException as error:
        _fail(error.format_message(), error.exit_code)
    except EngineError as error:
        _fail(str(error), 1)
    except click.Abort:
        sys.exit(130)
    except BrokenPipeError:
        # The reader left, as `head` does. Python would complain once more when it flushes on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def _fail(message: str, status: int) -> None:
    click.echo("elocoach: " + " ".join(message.split()), err=True)
    sys.exit(status)

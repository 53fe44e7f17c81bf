"""The options that pick one player's window of games, for the commands that coach without an account."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from coaching.archive import OwnGame, ReviewedLoss, own_games, review_losses
from coaching.batch import across_workers, review_loss
from coaching.window import DEFAULT_PERIOD, PERIODS, Period, Scale, count_scales, most_played_first
from elocoach.cli.sources import FILE, read_files
from elocoach.cli.terminal import err, tracked, workers_option
from engine.findings import Review
from games.owner import guess_owner, name_key
from games.perspective import start_time
from games.record import GameRecord, Site, Skipped, Speed

Command = TypeVar("Command", bound=Callable[..., Any])


@dataclass(frozen=True)
class Studied:
    player: str
    scale: Scale
    period: Period
    window: list[OwnGame]
    losses: list[ReviewedLoss]


def player_options(command: Command) -> Command:
    options = (
        click.argument("files", nargs=-1, type=FILE),
        click.option("--player", metavar="NAME", help="Whose games they are, if the files leave it open."),
        click.option(
            "--site", type=click.Choice([site.value for site in Site]), help="Default: the most played."
        ),
        click.option(
            "--speed", type=click.Choice([speed.value for speed in Speed]), help="Default: the most played."
        ),
        click.option(
            "--period",
            type=click.Choice(list(PERIODS)),
            default=DEFAULT_PERIOD.key,
            show_default=True,
            help="The newest so many games, or the last so many days.",
        ),
        workers_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def study(
    files: Sequence[Path], player: str | None, site: str | None, speed: str | None, period: str, workers: int
) -> Studied:
    """Read the games, pick the window, and review its losses."""
    if not files:
        raise click.UsageError("Give at least one PGN file.")
    records = _readable(list(read_files(files)))
    name = _owner(records, player)
    archive = own_games(records, name)
    scales = most_played_first(count_scales(game.scale for game in archive))
    if not scales:
        raise click.UsageError(
            f"None of {name}'s games counts: all are unfinished, aborted or against a computer."
        )
    scale = next((one for one in scales if site in (None, one.site) and speed in (None, one.speed)), None)
    if scale is None:
        raise click.UsageError(f"{name} has no such games, only: {', '.join(one.label for one in scales)}.")
    chosen = PERIODS[period]
    earliest = chosen.earliest(dt.datetime.now(dt.UTC))
    window = [
        game
        for game in archive
        if game.scale == scale and not (earliest and start_time(game.record) < earliest)
    ][: chosen.games]
    return Studied(
        name, scale, chosen, window, review_losses(window, archive, partial(_reviews, workers=workers))
    )


def _readable(items: Sequence[GameRecord | Skipped]) -> list[GameRecord]:
    skipped = [item for item in items if isinstance(item, Skipped)]
    if len(skipped) == len(items):
        raise click.UsageError("No game could be read. " + (skipped[0].reason if skipped else ""))
    if skipped:
        err.print(f"Games skipped: {len(skipped)}. `elocoach games` lists each with its reason.")
    return [item for item in items if isinstance(item, GameRecord)]


def _owner(records: Sequence[GameRecord], player: str | None) -> str:
    guess = guess_owner(((record.white, record.black) for record in records), [player] if player else [])
    names = "; ".join(f"{name} ({games})" for name, games in guess.candidates[:5]) or "nobody"
    if player and name_key(guess.name or "") != name_key(player):
        raise click.UsageError(f"{player} is in none of these games. Most of them name: {names}.")
    if guess.name is None:
        raise click.UsageError(f"Whose games are these? Add --player NAME. Most of them name: {names}.")
    return guess.name


def _reviews(records: Sequence[GameRecord], workers: int) -> Iterator[Review]:
    return tracked(across_workers(review_loss, records, workers), len(records), "Reviewing losses")

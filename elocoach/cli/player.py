"""The options that pick one player's window of games, for the commands that coach without an account."""

import datetime as dt
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import click

from coaching.cards.periods import DEFAULT_PERIOD, PERIODS, Period
from coaching.terminal.archive import OwnGame, ReviewedLoss, own_games, review_losses
from coaching.terminal.parallel import across_workers, review_loss
from elocoach.cli.sources import FILE, encoding_option, fetch_games, read_files
from elocoach.cli.terminal import err, tracked, workers_option
from engine.review.findings import Review
from games.owner import guess_owner, name_key
from games.perspective import start_time
from games.record import GameRecord, Site, Skipped, Speed
from games.scales import Scale, count_scales, most_played_first

Command = TypeVar("Command", bound=Callable[..., Any])


@dataclass(frozen=True)
class Studied:
    player: str
    scale: Scale
    period: Period
    window: list[OwnGame]
    losses: list[ReviewedLoss]


@dataclass(frozen=True)
class ChosenGames:
    player: str
    scale: Scale
    period: Period
    window: list[OwnGame]
    archive: list[OwnGame]


def player_options(command: Command) -> Command:
    options = (
        click.argument("files", nargs=-1, type=FILE),
        click.option("--lichess", metavar="NAME", help="Fetch this player's games from Lichess."),
        click.option("--chesscom", metavar="NAME", help="Fetch this player's games from Chess.com."),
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
        encoding_option,
    )
    for option in reversed(options):
        command = option(command)
    return command


def study(
    files: Sequence[Path],
    player: str | None,
    site: str | None,
    speed: str | None,
    period: str,
    workers: int,
    lichess: str | None = None,
    chesscom: str | None = None,
) -> Studied:
    """Read the games, pick the window, and review its losses."""
    chosen = choose_games(files, player, site, speed, period, lichess, chesscom)
    losses = review_losses(chosen.window, chosen.archive, partial(_reviews, workers=workers))
    return Studied(chosen.player, chosen.scale, chosen.period, chosen.window, losses)


def choose_games(
    files: Sequence[Path],
    player: str | None,
    site: str | None,
    speed: str | None,
    period: str,
    lichess: str | None = None,
    chesscom: str | None = None,
) -> ChosenGames:
    name, archive = choose_player(files, player, lichess, chesscom, _window_filler(PERIODS[period], speed))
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
    return ChosenGames(name, scale, chosen, window, archive)


def choose_player(
    files: Sequence[Path],
    player: str | None,
    lichess: str | None,
    chesscom: str | None,
    enough: Callable[[GameRecord], bool],
) -> tuple[str, list[OwnGame]]:
    """The player's name and their games, newest first. A site is read until `enough` is true of a game."""
    named = {Site.LICHESS: lichess, Site.CHESSCOM: chesscom}
    accounts = [(where, name) for where, name in named.items() if name is not None]
    if not files and not accounts:
        raise click.UsageError("Give at least one PGN file, --lichess NAME or --chesscom NAME.")
    if len(accounts) > 1:
        raise click.UsageError(
            "Give --lichess or --chesscom, not both: their ratings are on different scales."
        )
    items = list(read_files(files))
    for where, account in accounts:
        spelling, fetched = fetch_games(where, account, enough)
        items += fetched
        player = player or spelling
    records = _readable(items)
    name = _owner(records, player)
    return name, own_games(records, name)


def _window_filler(period: Period, speed: str | None) -> Callable[[GameRecord], bool]:
    """Given an account's games newest first, says when older ones can no longer be in the window."""
    earliest = period.earliest(dt.datetime.now(dt.UTC))
    seen: dict[Speed, set[str]] = defaultdict(set)

    def is_full(record: GameRecord) -> bool:
        if record.uncounted or speed not in (None, record.speed):
            return False
        seen[record.speed].add(record.site_id)
        if period.games and len(seen[record.speed]) >= period.games:
            return True
        # A daily game can be filed months after it began, among games that are still in the window.
        return bool(earliest and record.speed is not Speed.DAILY and start_time(record) < earliest)

    return is_full


def _readable(items: Sequence[GameRecord | Skipped]) -> list[GameRecord]:
    skipped = [item for item in items if isinstance(item, Skipped)]
    if len(skipped) == len(items):
        raise click.UsageError("No game could be read. " + (skipped[0].reason if skipped else ""))
    if skipped:
        err.print(f"Games skipped: {len(skipped)}. The first: {skipped[0].reason}")
        err.print("`elocoach games FILE` lists each of a file's skipped games with its reason.")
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
    reviews = across_workers(partial(review_loss, brief=True), records, workers)
    return tracked(reviews, len(records), "Reviewing losses")

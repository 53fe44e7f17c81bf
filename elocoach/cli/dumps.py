"""Reading PGN of any size, such as a month of Lichess, past the limits that protect the site's uploads."""

from collections.abc import Iterator
from pathlib import Path

import click

from elocoach.cli.sources import chosen_encoding, note_encoding
from elocoach.cli.terminal import err
from games.pgn import PgnFile
from games.record import GameRecord, Unreadable


def stream_games(path: Path) -> Iterator[GameRecord]:
    """Unreadable games are passed over."""
    file = PgnFile(path, chosen_encoding(), any_size=True)
    try:
        for item in file:
            if isinstance(item, GameRecord):
                yield item
            elif item.cause and item.cause.key == "damaged":
                err.print(f"{path} is damaged or cut short; any later games are missing.")
    except Unreadable as error:
        raise click.UsageError(f"{path}: {error}") from error
    note_encoding(path, file)

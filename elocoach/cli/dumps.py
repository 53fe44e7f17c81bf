"""Reading PGN of any size, such as a month of Lichess, past the limits that protect the site's uploads."""

import io
from collections.abc import Iterator
from pathlib import Path

import click

from elocoach.cli.sources import read_files
from elocoach.cli.terminal import err
from games.pgn import compression, read_games
from games.pgn.feed import CHUNK, Damaged, Feed
from games.record import GameRecord, Skipped, Unreadable

PART_BYTES = 2**24
_NEXT_GAME = b'\n[Event "'


def stream_games(path: Path) -> Iterator[GameRecord]:
    """Unreadable games are passed over."""
    items = _in_parts(path) if path.is_file() and _is_a_dump(path) else read_files([path])
    return (item for item in items if isinstance(item, GameRecord))


def _unpacked(path: Path) -> Iterator[bytes]:
    try:
        with path.open("rb") as file:
            feed = Feed(iter(lambda: file.read(CHUNK), b""))
            yield from compression.decompress(feed) if compression.decompressor_for(feed) else feed
    except OSError as error:
        raise click.UsageError(f"{path}: {error.strerror}.") from error


def _is_a_dump(path: Path) -> bool:
    """Plain or compressed text that opens with an Event tag can be cut between games without parsing."""
    return Feed(_unpacked(path)).peek(len(_NEXT_GAME) - 1) == _NEXT_GAME[1:]


def _in_parts(path: Path) -> Iterator[GameRecord | Skipped]:
    held = bytearray()
    try:
        try:
            for chunk in _unpacked(path):
                held += chunk
                if len(held) >= PART_BYTES:
                    cut = held.rfind(_NEXT_GAME) + 1 or len(held)
                    yield from read_games(io.BytesIO(held[:cut]))
                    del held[:cut]
        except Damaged:
            err.print(f"{path} is damaged or cut short; any later games are missing.")
            del held[held.rfind(_NEXT_GAME) + 1 :]
        if held:
            yield from read_games(io.BytesIO(held))
    except Unreadable as error:
        raise click.UsageError(f"{path}: {error}") from error

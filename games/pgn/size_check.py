"""A quick pass over a file, so that one past a limit is refused before any of its games is stored."""

from contextlib import suppress
from itertools import chain

from games.pgn import limits
from games.pgn.unpacking import Damaged, File, chunks_of, plain_files
from games.record import Unreadable
from translations import _

_GAME = b'[Event "'


def check_game_count(count: int) -> None:
    if count > limits.MAX_GAMES:
        raise Unreadable(
            _("The file holds more than {limit:,} games; send it in parts.").format(limit=limits.MAX_GAMES)
        )


def check_size(file: File, size: int, most_unpacked: int | None = None) -> int:
    """A file's unpacked size, which is refused past the limits. Every layer counts, and no file is free."""
    if size > limits.MAX_FILE_BYTES:
        raise Unreadable(
            _("The file is larger than {limit:,} MB.").format(limit=limits.MAX_FILE_BYTES // limits.MB)
        )
    most, unpacked, games = most_unpacked or limits.MAX_UNPACKED_BYTES, 0, 0

    def measure(layer: File) -> None:
        nonlocal unpacked
        unpacked += limits.LEAST_MEMBER_BYTES
        with suppress(Damaged):
            for chunk in chain([b""], chunks_of(layer)):
                unpacked += len(chunk)
                if unpacked > most:
                    raise Unreadable(
                        _("The file unpacks to more than {limit:,} MB.").format(limit=most // limits.MB)
                    )

    with suppress(Damaged):
        for plain in plain_files(file, measure):
            tail = b""
            for chunk in chunks_of(plain):
                games += (text := tail + chunk).count(_GAME)
                tail = text[1 - len(_GAME) :]
                check_game_count(games)
    return max(size, unpacked)

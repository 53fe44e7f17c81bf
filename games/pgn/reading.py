"""Reading a whole file of games as a stream."""

import io
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

from games.pgn import formats, limits
from games.pgn.archives import Unpacker
from games.pgn.census import check_game_count, take_census
from games.pgn.decoding import decode, wide_encoding
from games.pgn.feed import CHUNK, Damaged, Feed
from games.pgn.game import GameReader
from games.pgn.splitting import Splitter
from games.record import GameRecord, Skipped, Unreadable
from translations import _

_HEAD = 4096
_PROGRESS_STEP = 0.002


def read_games(
    source: Path | BinaryIO, *, on_progress: Callable[[float], None] | None = None
) -> Iterator[GameRecord | Skipped]:
    """Every game of a PGN file or an archive of them, read or skipped, in order.

    A stream must be seekable, and is read from where it stands. Damage to an archive ends the games with
    a `Skipped` that says so. `Unreadable` comes before any game, except for the few limits that show
    only on the way, such as the count of games that have no Event tag.
    """
    if not isinstance(source, Path):
        yield from _Reading(source, on_progress).games()
        return
    try:
        stream = source.open("rb")
    except OSError as error:
        raise Unreadable(
            _("The file cannot be opened: {cause}.").format(cause=(error.strerror or "unknown cause").lower())
        ) from error
    with stream:
        yield from _Reading(stream, on_progress).games()


class _Reading:
    def __init__(self, stream: BinaryIO, on_progress: Callable[[float], None] | None) -> None:
        self._stream = stream
        self._on_progress = on_progress
        self._size = _bytes_left(stream)
        self._bytes_read = 0
        self._progress = 0.0
        self._count = 0
        self._refusals = {formats.EMPTY}

    def games(self) -> Iterator[GameRecord | Skipped]:
        if self._size > limits.MAX_FILE_BYTES:
            raise Unreadable(
                _("The file is larger than {limit:,} MB.").format(limit=limits.MAX_FILE_BYTES // limits.MB)
            )
        if self._size:
            start = self._stream.tell()
            take_census(iter(lambda: self._stream.read(CHUNK), b""))
            self._stream.seek(start)
        try:
            for file in Unpacker().files(self._chunks()):
                yield from self._games_in(file)
        except Damaged:
            if not self._count:
                raise Unreadable(
                    _("The archive is damaged or cut short, and no game could be read.")
                ) from None
            yield Skipped(
                self._count, _("The archive is damaged or cut short here; any later games are missing.")
            )
        if not self._count:
            raise Unreadable(formats.most_telling(self._refusals))
        if self._on_progress:
            self._on_progress(1.0)

    def _chunks(self) -> Iterator[bytes]:
        while chunk := self._stream.read(CHUNK):
            self._bytes_read += len(chunk)
            yield chunk

    def _games_in(self, file: Feed) -> Iterator[GameRecord | Skipped]:
        """Other files in an archive are passed over; one is named only if there were no games at all."""
        head = file.peek(_HEAD)
        wide = wide_encoding(head)
        if refusal := formats.binary_format(head, wide=bool(wide)):
            self._refusals.add(refusal)
            return
        reader, splitter = GameReader(), Splitter(decode(file, wide))
        for raw in splitter:
            check_game_count(self._count + 1)
            yield reader.read(raw, self._count)
            self._count += 1
            self._report(splitter.share_split)
        self._refusals.add(formats.text_format(head))

    def _report(self, share_split: float) -> None:
        progress = min(1.0, share_split * self._bytes_read / max(1, self._size))
        if self._on_progress and self._size and progress >= self._progress + _PROGRESS_STEP:
            self._progress = progress
            self._on_progress(progress)


def _bytes_left(stream: BinaryIO) -> int:
    """0 for a pipe, which cannot tell."""
    if not stream.seekable():
        return 0
    start = stream.tell()
    stream.seek(0, io.SEEK_END)
    size = stream.tell() - start
    stream.seek(start)
    return size

"""Reading a whole file of games as a stream."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from games.pgn import not_pgn
from games.pgn.game import GameReader
from games.pgn.size_check import check_game_count, check_size
from games.pgn.splitting import RawGame, Splitter
from games.pgn.text_stream import Text
from games.pgn.unpacking import Damaged, File, chunks_of, head_of, plain_files
from games.record import GameRecord, Skipped, Unreadable
from games.skip_reasons import reason
from translations import _

_PROGRESS_STEP = 0.002


def read_games(
    source: Path | BinaryIO, *, on_progress: Callable[[float], None] | None = None, encoding: str = ""
) -> Iterator[GameRecord | Skipped]:
    """Every game of a PGN file or an archive of them, read or skipped, in order.

    A stream is read from where it stands. Damage to an archive ends the games with a `Skipped` that says
    so. `Unreadable` comes before any game, except for the few limits that show only on the way, such as
    the count of games that have no Event tag.
    """
    return iter(PgnFile(source, encoding, on_progress))


class PgnFile:
    """`read_games`, with what is learned on the way and with the options that few callers need."""

    def __init__(
        self,
        source: Path | BinaryIO,
        encoding: str = "",
        on_progress: Callable[[float], None] | None = None,
        *,
        any_size: bool = False,
        shorten: Callable[[RawGame], RawGame] | None = None,
    ) -> None:
        """`any_size` lifts the limits that protect uploads. `shorten` cuts each game before it is parsed."""
        self._source, self._encoding, self._on_progress = source, encoding, on_progress
        self._any_size, self._shorten = any_size, shorten
        self._count, self._progress = 0, 0.0
        self._text, self._assumed_earlier = Text([]), False
        self._refusal = ""

    @property
    def assumed_western(self) -> bool:
        """Whether some text so far was not Unicode, and was read as Windows-1252."""
        return self._assumed_earlier or self._text.assumed_western

    def __iter__(self) -> Iterator[GameRecord | Skipped]:
        with ExitStack() as stack:
            stream = _from_its_start(self._source, stack)
            size = stream.seek(0, io.SEEK_END)
            if not self._any_size:
                stream.seek(0)
                check_size(stream, size)
            stream.seek(0)
            try:
                for file in plain_files(stream):
                    yield from self._games_in(file, lambda: stream.tell() / size)
            except Damaged:
                if not self._count:
                    raise Unreadable(
                        _("The archive is damaged or cut short, and no game could be read.")
                    ) from None
                yield Skipped(self._count, reason("damaged"))
        if not self._count:
            raise Unreadable(self._refusal or not_pgn.no_games(b""))
        if self._on_progress:
            self._on_progress(1.0)

    def _games_in(self, file: File, share_read: Callable[[], float]) -> Iterator[GameRecord | Skipped]:
        """The games of one unpacked file. A file with none is named only if the whole archive has none."""
        head = head_of(file)
        if refusal := not_pgn.binary_format(head):
            self._refusal = refusal
            return
        self._assumed_earlier, self._text = self.assumed_western, Text(chunks_of(file), self._encoding)
        reader, splitter = GameReader(), Splitter(self._text)
        for raw in splitter:
            if not self._any_size:
                check_game_count(self._count + 1)
            yield reader.read(self._shorten(raw) if self._shorten else raw, self._count)
            self._count += 1
            if (
                self._on_progress
                and (share := splitter.share_split * share_read()) >= self._progress + _PROGRESS_STEP
            ):
                self._progress = min(1.0, share)
                self._on_progress(self._progress)
        self._refusal = self._refusal or (not_pgn.no_games(head) if head else "")


def _from_its_start(source: Path | BinaryIO, stack: ExitStack) -> File:
    """The source as a seekable file. Archives are read from both ends, so a pipe is copied first."""
    try:
        stream = stack.enter_context(source.open("rb")) if isinstance(source, Path) else source
    except OSError as error:
        cause = (error.strerror or "unknown cause").lower()
        raise Unreadable(_("The file cannot be opened: {cause}.").format(cause=cause)) from error
    if hasattr(stream, "read1") and stream.seekable() and stream.tell() == 0:
        return stream
    copy = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    shutil.copyfileobj(stream, copy)
    return copy

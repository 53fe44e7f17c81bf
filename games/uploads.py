"""An uploaded file, kept in the database in pieces until it has been read."""

import io
import time
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any, BinaryIO, cast

from django.db import connection
from django.db.models.functions import Length

from games.models import Import, UploadChunk

CHUNK_BYTES = 1024 * 1024


def keep_file(source: Import, chunks: Iterable[bytes]) -> None:
    for chunk in chunks:
        for start in range(0, len(chunk), CHUNK_BYTES):
            with _letting_others_write():
                UploadChunk.objects.create(source=source, data=chunk[start : start + CHUNK_BYTES])


def drop_file(source: Import) -> None:
    for pk in list(UploadChunk.objects.filter(source_id=source.pk).values_list("pk", flat=True)):
        with _letting_others_write():
            UploadChunk.objects.filter(pk=pk).delete()


def open_file(source: Import) -> BinaryIO:
    """An import's file. It fetches each piece as it is read, and holds no connection or cursor in between."""
    return cast(BinaryIO, io.BufferedReader(_Pieces(source)))


@contextmanager
def _letting_others_write() -> Iterator[None]:
    """Pause after a write. SQLite has one writer and no queue, so others need to find the lock often free."""
    began = time.monotonic()
    yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(0.1, time.monotonic() - began))


class _Pieces(io.RawIOBase):
    def __init__(self, source: Import) -> None:
        rows = list(source.chunks.order_by("pk").values_list("pk", Length("data")))
        self._ids = [pk for pk, _size in rows]
        self._starts = [0, *accumulate(size for _pk, size in rows)]
        self._position, self._held, self._data = 0, -1, b""

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        position = offset + (0, self._position, self._starts[-1])[whence]
        if position < 0:
            raise OSError("That is before the start of the file.")
        self._position = position
        return position

    def readinto(self, buffer: Any) -> int:
        piece = bisect_right(self._starts, self._position) - 1
        if piece >= len(self._ids):
            return 0
        if piece != self._held:
            data = UploadChunk.objects.values_list("data", flat=True).get(pk=self._ids[piece])
            self._held, self._data = piece, bytes(data)
        start = self._position - self._starts[piece]
        part = self._data[start : start + len(buffer)]
        buffer[: len(part)] = part
        self._position += len(part)
        return len(part)

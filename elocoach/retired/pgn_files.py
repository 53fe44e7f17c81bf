"""The first release's functions for bytes and archives, on top of games.pgn.unpacking."""

import bz2
import io
import json
import lzma
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Any

import filetype
import pyzstd

from games.pgn import not_pgn
from games.pgn.size_check import check_size
from games.pgn.text_stream import Text
from games.pgn.unpacking import CHUNK, Damaged, chunks_of, plain_files
from translations import _


class Feed:
    """Bytes held in memory, to be taken from the front."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._held = bytearray().join(chunks)

    def peek(self, size: int) -> bytes:
        return bytes(self._held[:size])

    def read(self, size: int = CHUNK) -> bytes:
        data = self.peek(size)
        del self._held[:size]
        return data

    def unread(self, data: bytes) -> None:
        self._held[:0] = data

    def take(self, size: int) -> Iterator[bytes]:
        yield self.exactly(size)

    def exactly(self, size: int) -> bytes:
        if len(self._held) < size:
            raise Damaged
        return self.read(size)

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read, b"")


@dataclass(frozen=True)
class Member:
    name: str
    size: int
    content: Iterator[bytes]


class Unpacker:
    def files(self, chunks: Iterable[bytes], depth: int = 0) -> Iterator[Feed]:
        take_census([data := b"".join(chunks)])
        return (Feed(chunks_of(file)) for file in plain_files(io.BytesIO(data), depth=depth))


def take_census(chunks: Iterable[bytes]) -> None:
    data = b"".join(chunks)
    check_size(io.BytesIO(data), len(data))


def zip_members(feed: Feed) -> Iterator[Member]:
    with zipfile.ZipFile(io.BytesIO(b"".join(feed))) as archive:
        for one in archive.infolist():
            yield Member(one.filename, one.file_size, chunks_of(archive.open(one)))


def deflate(feed: Feed) -> Iterator[bytes]:
    return _one_stream(feed, zlib.decompressobj(-zlib.MAX_WBITS))


def gzip(feed: Feed) -> Iterator[bytes]:
    return _one_stream(feed, zlib.decompressobj(16 + zlib.MAX_WBITS))


def zstd(feed: Feed) -> Iterator[bytes]:
    return _one_stream(feed, pyzstd.ZstdDecompressor())


def bzip2(feed: Feed) -> Iterator[bytes]:
    return _one_stream(feed, bz2.BZ2Decompressor())


def xz(feed: Feed) -> Iterator[bytes]:
    return _one_stream(feed, lzma.LZMADecompressor())


def decompressor_for(feed: Feed) -> Any:
    return {"gz": gzip, "bz2": bzip2, "xz": xz, "zst": zstd}.get(
        filetype.guess_extension(feed.peek(16) + b"\0")
    )


def decompress(feed: Feed) -> Iterator[bytes]:
    while method := decompressor_for(feed):
        yield from method(feed)


def wide_encoding(head: bytes) -> str | None:
    return None if (found := json.detect_encoding(head)).startswith("utf-8") else found


def decode(chunks: Iterable[bytes], wide: str | None) -> Iterator[str]:
    return iter(Text(chunks, wide or ""))


def binary_format(head: bytes, *, wide: bool) -> str | None:
    return None if wide else not_pgn.binary_format(head)


def document_with(member: str) -> str | None:
    office = member in ("word/document.xml", "xl/workbook.xml", "content.xml")
    return (
        _("This is an office document, not PGN; copy the games into a plain text file.") if office else None
    )


def most_telling(refusals: set[str]) -> str:
    return min(refusals, key=lambda one: (one == not_pgn.no_games(b""), one == not_pgn.no_games(b"?"), one))


def _one_stream(feed: Feed, decoder: Any) -> Iterator[bytes]:
    while not decoder.eof:
        if not (data := feed.read(4096)):
            raise Damaged
        try:
            yield decoder.decompress(data)
        except (OSError, zlib.error, lzma.LZMAError, pyzstd.ZstdError) as error:
            raise Damaged from error
    feed.unread(decoder.unused_data)

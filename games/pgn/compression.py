"""Decompression in steps of bounded size, however well the input is compressed."""

import bz2
import lzma
import zlib
from collections.abc import Callable, Iterator
from typing import Any

import zstandard

from games.pgn import limits
from games.pgn.feed import CHUNK, Damaged, Feed

Decompressor = Callable[[Feed], Iterator[bytes]]
"""Unpacks one stream and leaves the feed just after it."""


def deflate(feed: Feed) -> Iterator[bytes]:
    return _by_input(feed, zlib.decompressobj(-zlib.MAX_WBITS), step=4096)


def gzip(feed: Feed) -> Iterator[bytes]:
    return _by_input(feed, zlib.decompressobj(16 + zlib.MAX_WBITS), step=4096)


def zstd(feed: Feed) -> Iterator[bytes]:
    decoder = zstandard.ZstdDecompressor(max_window_size=limits.MAX_DECODER_MEMORY)
    return _by_input(feed, decoder.decompressobj(), step=256)


def bzip2(feed: Feed) -> Iterator[bytes]:
    return _by_output(feed, bz2.BZ2Decompressor())


def xz(feed: Feed) -> Iterator[bytes]:
    return _by_output(feed, lzma.LZMADecompressor(memlimit=limits.MAX_DECODER_MEMORY))


_BY_MAGIC: dict[bytes, Decompressor] = {
    b"\x1f\x8b": gzip,
    b"BZh": bzip2,
    b"\xfd7zXZ\x00": xz,
    b"\x28\xb5\x2f\xfd": zstd,
    # Parallel zstd, which Lichess's monthly dumps are made with, opens with a skippable frame.
    b"\x50\x2a\x4d\x18": zstd,
}


def decompressor_for(feed: Feed) -> Decompressor | None:
    head = feed.peek(8)
    return next((method for magic, method in _BY_MAGIC.items() if head.startswith(magic)), None)


def decompress(feed: Feed) -> Iterator[bytes]:
    """Every stream in the feed: parallel compressors and `cat` put several in one file."""
    while method := decompressor_for(feed):
        yield from method(feed)
    if feed.read().strip(b"\0 \r\n"):
        raise Damaged


def _by_input(feed: Feed, decoder: Any, step: int) -> Iterator[bytes]:
    """`step` is small enough that the format cannot make more than 8 MB of it."""
    while not decoder.eof:
        data = feed.read(step)
        if not data:
            raise Damaged
        try:
            yield decoder.decompress(data)
        except (zlib.error, zstandard.ZstdError) as error:
            raise Damaged from error
    feed.unread(decoder.unused_data)


def _by_output(feed: Feed, decoder: bz2.BZ2Decompressor | lzma.LZMADecompressor) -> Iterator[bytes]:
    while not decoder.eof:
        hungry = decoder.needs_input
        data = feed.read() if hungry else b""
        try:
            unpacked = decoder.decompress(data, CHUNK)
        except (OSError, lzma.LZMAError) as error:
            raise Damaged from error
        if hungry and not data and not unpacked:
            raise Damaged
        yield unpacked
    feed.unread(decoder.unused_data)

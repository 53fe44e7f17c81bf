"""Zip files, read front to back.

`zipfile` starts from the index at the end, so it reads nothing from a download that was cut short, and
cannot read a zip inside another archive without a copy on disk.
"""

import struct
import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass

from games.pgn import compression
from games.pgn.feed import CHUNK, Damaged, Feed
from games.record import Unreadable
from translations import _

MEMBER = b"PK\x03\x04"
EMPTY = b"PK\x05\x06"
_INDEX = b"PK\x01\x02"
_DESCRIPTOR = b"PK\x07\x08"
_HEADER = struct.Struct("<6xHH4xIIIHH")
_ENCRYPTED, _SIZES_FOLLOW = 0x1, 0x8
_ZIP64_FIELD, _SEE_ZIP64 = 0x1, 0xFFFFFFFF
_STORED, _LZMA = 0, 14
_METHODS = {8: compression.deflate, 12: compression.bzip2, 93: compression.zstd, 95: compression.xz}


@dataclass(frozen=True)
class Member:
    """A file in an archive. Its content is gone once the next member is asked for."""

    name: str
    size: int
    """Unpacked bytes, as the archive declares them; 0 when it does not."""
    content: Iterator[bytes]


def zip_members(feed: Feed) -> Iterator[Member]:
    while feed.peek(4) == MEMBER:
        flags, method, crc, packed, size, name_length, extra_length = _HEADER.unpack(feed.exactly(30))
        name = feed.exactly(name_length).decode("utf-8", "replace")
        extra = feed.exactly(extra_length)
        if flags & _ENCRYPTED:
            raise Unreadable(_("The zip file is protected by a password; unpack it and send the PGN inside."))
        if _SEE_ZIP64 in (packed, size):
            size, packed = _zip64_sizes(extra)
        if flags & _SIZES_FOLLOW:
            data = _until_descriptor(feed) if method == _STORED and not packed else None
            content = _checked(feed, data or _unpacked(feed, method, packed), None)
        else:
            content = _checked(feed, _unpacked(feed, method, packed), crc)
        yield Member(name, size, content)
        deque(content, maxlen=0)
    if feed.peek(4) not in (_INDEX, EMPTY):
        raise Damaged


def _zip64_sizes(extra: bytes) -> tuple[int, int]:
    while len(extra) >= 20:
        field, length, size, packed = struct.unpack_from("<HHQQ", extra)
        if field == _ZIP64_FIELD:
            return size, packed
        extra = extra[4 + length :]
    raise Damaged


def _unpacked(feed: Feed, method: int, packed: int) -> Iterator[bytes]:
    if method == _STORED:
        return feed.take(packed)
    if method == _LZMA:
        # Zip's LZMA header, rewritten as that of an .lzma file of unknown length.
        feed.unread(feed.exactly(9)[4:] + b"\xff" * 8)
        return compression.xz(feed)
    if method not in _METHODS:
        raise Unreadable(
            _("The zip file uses a rare kind of compression; unpack it and send the PGN inside.")
        )
    return _METHODS[method](feed)


def _until_descriptor(feed: Feed) -> Iterator[bytes]:
    while (end := feed.peek(CHUNK).find(_DESCRIPTOR)) < 0:
        yield feed.exactly(max(1, len(feed.peek(CHUNK)) - len(_DESCRIPTOR)))
    yield feed.exactly(end)


def _checked(feed: Feed, content: Iterator[bytes], expected_crc: int | None) -> Iterator[bytes]:
    crc = 0
    for data in content:
        crc = zlib.crc32(data, crc)
        yield data
    if crc != (_descriptor_crc(feed) if expected_crc is None else expected_crc):
        raise Damaged


def _descriptor_crc(feed: Feed) -> int:
    if feed.peek(4) == _DESCRIPTOR:
        feed.exactly(4)
    crc = int.from_bytes(feed.exactly(12)[:4], "little")
    if feed.peek(4) not in (MEMBER, _INDEX):
        feed.read(len(feed.peek(8)))  # Zip64's two sizes are each four bytes wider.
    return crc

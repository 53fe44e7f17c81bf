"""The plain files inside whatever was sent. Libraries name each format and open it."""

import bz2
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import filetype
import pyzstd

from games.pgn import limits
from games.record import Unreadable
from translations import _

CHUNK = 2**16
HEAD = 8192

File = Any
"""A seekable file with `read1`. Each library has a class of its own."""

_STREAMS: dict[str, Callable[[File], File]] = {
    "gz": gzip.open,
    "bz2": bz2.open,
    "xz": lzma.open,
    "zst": pyzstd.open,
}
_DAMAGE = (
    EOFError,
    OSError,
    ValueError,
    zlib.error,
    lzma.LZMAError,
    pyzstd.ZstdError,
    tarfile.TarError,
    zipfile.BadZipFile,
)


class Damaged(Exception):
    """The bytes stop, or stop making sense, before their format says they should."""


def chunks_of(file: File) -> Iterator[bytes]:
    try:
        yield from iter(lambda: file.read1(CHUNK), b"")
    except _DAMAGE as error:
        raise Damaged from error


def head_of(file: File) -> bytes:
    head = b""
    with suppress(*_DAMAGE):
        head = file.read(HEAD)
    file.seek(0)
    return head


def plain_files(file: File, inspect: Callable[[File], None] | None = None, depth: int = 0) -> Iterator[File]:
    """The unpacked files, each open until the next is asked for. `inspect` first sees every layer."""
    head = head_of(file)
    kind = filetype.guess_extension(head) if head else None
    if kind not in (*_STREAMS, "zip", "tar"):
        yield file
        return
    if depth >= limits.MAX_ARCHIVE_DEPTH:
        raise Unreadable(_("The file has archives nested more than {limit} deep.").format(limit=depth))
    try:
        for member in _members(file, kind):
            with member:
                if inspect:
                    inspect(member)
                    member.seek(0)
                yield from plain_files(member, inspect, depth + 1)
    except Unreadable:
        raise
    except _DAMAGE as error:
        raise Damaged from error


def _members(file: File, kind: str) -> Iterator[File]:
    if kind == "tar":
        with tarfile.TarFile(fileobj=file) as tar:
            yield from (tar.extractfile(one) for one in tar if one.isfile())
    elif kind == "zip":
        try:
            with zipfile.ZipFile(file) as archive:
                yield from map(archive.open, archive.infolist())
        except RuntimeError as error:
            raise Unreadable(
                _("The zip file has a password or a rare compression; unpack it and send the PGN inside.")
            ) from error
    else:
        yield _STREAMS[kind](file)

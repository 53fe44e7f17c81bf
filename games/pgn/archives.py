"""Finding the plain files inside whatever was sent, by content and never by name."""

import tarfile
from collections import deque
from collections.abc import Iterable, Iterator

from games.pgn import compression, formats, limits, zips
from games.pgn.feed import Damaged, Feed
from games.pgn.zips import Member
from games.record import Unreadable
from translations import _

_TAR_BLOCK = 512


class Unpacker:
    """Unpacks one source, holding all its layers to one budget."""

    def __init__(self) -> None:
        self._bytes_at_depth = [0] * (limits.MAX_ARCHIVE_DEPTH + 1)
        self._members = 0

    def files(self, chunks: Iterable[bytes], depth: int = 0) -> Iterator[Feed]:
        if depth > limits.MAX_ARCHIVE_DEPTH:
            raise Unreadable(
                _("The file has archives nested more than {limit} deep.").format(
                    limit=limits.MAX_ARCHIVE_DEPTH
                )
            )
        feed = Feed(self._counted(chunks, depth))
        head = feed.peek(_TAR_BLOCK)
        if head[257:263] in (b"ustar\0", b"ustar "):
            yield from self._files_among(_tar_members(feed), depth + 1)
        elif head.startswith((zips.MEMBER, zips.EMPTY)):
            yield from self._files_among(zips.zip_members(feed), depth + 1)
        elif compression.decompressor_for(feed):
            yield from self._files_among([Member("", 0, compression.decompress(feed))], depth + 1)
        else:
            yield feed

    def _files_among(self, members: Iterable[Member], depth: int) -> Iterator[Feed]:
        for member in members:
            self._members += 1
            if self._members > limits.MAX_ARCHIVE_MEMBERS:
                raise Unreadable(
                    _("The archive holds more than {limit:,} files.").format(limit=limits.MAX_ARCHIVE_MEMBERS)
                )
            _check_unpacked_size(member.size)
            if depth == 1 and (document := formats.document_with(member.name)):
                raise Unreadable(document)
            yield from self.files(member.content, depth)
            if member.name:
                # What the reader left unread still has to be unpacked to reach the next member.
                deque(self._counted(member.content, depth), maxlen=0)

    def _counted(self, chunks: Iterable[bytes], depth: int) -> Iterator[bytes]:
        for chunk in chunks:
            self._bytes_at_depth[depth] += len(chunk)
            _check_unpacked_size(self._bytes_at_depth[depth])
            yield chunk


def _check_unpacked_size(size: int) -> None:
    if size > limits.MAX_UNPACKED_BYTES:
        raise Unreadable(
            _("The file unpacks to more than {limit:,} MB.").format(
                limit=limits.MAX_UNPACKED_BYTES // limits.MB
            )
        )


def _tar_members(feed: Feed) -> Iterator[Member]:
    """`tarfile.open` would load an extended header whole, at whatever size it claims."""
    while any(block := feed.exactly(_TAR_BLOCK)):
        try:
            header = tarfile.TarInfo.frombuf(block, "utf-8", "replace")
        except tarfile.HeaderError as error:
            raise Damaged from error
        content = feed.take(header.size)
        yield Member(header.name or "?", header.size, content if header.isfile() else iter(()))
        deque(content, maxlen=0)
        feed.exactly(-header.size % _TAR_BLOCK)
    deque(feed, maxlen=0)  # The checksum of a .tar.gz comes after the padding.

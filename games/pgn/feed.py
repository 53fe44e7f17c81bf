"""Bytes that arrive in chunks."""

from collections.abc import Iterable, Iterator

CHUNK = 2**16


class Damaged(Exception):
    """The bytes stop, or stop making sense, before their format says they should."""


class Feed:
    """A stream that can look ahead and take bytes back, so that archives nest without seeking."""

    def __init__(self, chunks: Iterable[bytes]) -> None:
        self._chunks = iter(chunks)
        self._held = b""
        self._damage: Damaged | None = None

    def peek(self, size: int) -> bytes:
        while len(self._held) < size and self._damage is None:
            try:
                self._held += next(self._chunks)
            except StopIteration:
                break
            except Damaged as damage:
                # The bytes before the damage are still good, so it is raised when they run out.
                self._damage = damage
        return self._held[:size]

    def read(self, size: int = CHUNK) -> bytes:
        """Up to `size` bytes; none at the end."""
        if not self.peek(1) and self._damage:
            raise self._damage
        data, self._held = self._held[:size], self._held[size:]
        return data

    def unread(self, data: bytes) -> None:
        self._held = data + self._held

    def take(self, size: int) -> Iterator[bytes]:
        """Exactly `size` bytes."""
        while size > 0:
            data = self.read(min(size, CHUNK))
            if not data:
                raise Damaged
            size -= len(data)
            yield data

    def exactly(self, size: int) -> bytes:
        return b"".join(self.take(size))

    def __iter__(self) -> Iterator[bytes]:
        return iter(self.read, b"")

"""Streaming a PGN file of any size. A monthly Lichess dump is far past the limits of an upload."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from games.pgn import compression, formats, read_games, zips
from games.pgn.decoding import decode, wide_encoding
from games.pgn.feed import CHUNK, Damaged, Feed
from games.pgn.game import GameReader
from games.pgn.splitting import RawGame, Splitter
from games.record import GameRecord, Skipped
from openings.position_keys import PLIES

CUT_SHORT = "The file is damaged or cut short here; any later games are missing."

_HEAD = 4096
_AFTER_THE_OPENING = re.compile(rf"\s{PLIES // 2 + 1}\.")
_CLOCKS_AND_EVALS = re.compile(r"\{ ?\[%[^{}]*\}")


def read_openings(path: Path, on_progress: Callable[[float], None]) -> Iterator[GameRecord | Skipped]:
    """Games cut after their opening. Raises `Unreadable` as `read_games` does."""
    count = 0
    with path.open("rb") as file:
        try:
            reader = GameReader()
            for raw in _raw_games(_chunks(file, path.stat().st_size, on_progress)):
                yield reader.read(_opening_only(raw), count)
                count += 1
        except Damaged:
            if count:
                yield Skipped(count, CUT_SHORT)
    if not count:
        # The full reader opens zip and tar archives, and can say what else a file is.
        yield from read_games(path, on_progress=on_progress)


def _chunks(file: BinaryIO, size: int, on_progress: Callable[[float], None]) -> Iterator[bytes]:
    while chunk := file.read(CHUNK):
        if size:
            on_progress(file.tell() / size)
        yield chunk


def _raw_games(chunks: Iterator[bytes]) -> Iterator[RawGame]:
    feed = Feed(chunks)
    if compression.decompressor_for(feed):
        feed = Feed(compression.decompress(feed))
    head = feed.peek(_HEAD)
    wide = wide_encoding(head)
    archive = head.startswith(zips.MEMBER) or head[257:262] == b"ustar" or compression.decompressor_for(feed)
    if not archive and not formats.binary_format(head, wide=bool(wide)):
        yield from Splitter(decode(feed, wide))


def _opening_only(raw: RawGame) -> RawGame:
    cut = _AFTER_THE_OPENING.search(raw.movetext)
    opening = _CLOCKS_AND_EVALS.sub(" ", raw.movetext[: cut.start()] if cut else raw.movetext)
    # In a comment or a variation, the number may be another line's.
    return raw if any(mark in opening for mark in "{(;") else replace(raw, movetext=opening)

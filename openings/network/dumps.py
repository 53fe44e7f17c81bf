"""Streaming a PGN file of any size. A monthly Lichess dump is far past the limits of an upload."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path

from games.pgn import PgnFile
from games.pgn.splitting import RawGame
from games.record import GameRecord, Skipped
from openings.position_keys import PLIES

_AFTER_THE_OPENING = re.compile(rf"\s{PLIES // 2 + 1}\.")
_CLOCKS_AND_EVALS = re.compile(r"\{ ?\[%[^{}]*\}")


def read_openings(
    path: Path, on_progress: Callable[[float], None], encoding: str = ""
) -> Iterator[GameRecord | Skipped]:
    """Games cut after their opening. Raises `Unreadable` as `read_games` does."""
    return iter(openings_file(path, on_progress, encoding))


def openings_file(path: Path, on_progress: Callable[[float], None], encoding: str = "") -> PgnFile:
    return PgnFile(path, encoding, on_progress, any_size=True, shorten=_opening_only)


def _opening_only(raw: RawGame) -> RawGame:
    cut = _AFTER_THE_OPENING.search(raw.movetext)
    opening = _CLOCKS_AND_EVALS.sub(" ", raw.movetext[: cut.start()] if cut else raw.movetext)
    # In a comment or a variation, the number may be another line's.
    return raw if any(mark in opening for mark in "{(;") else replace(raw, movetext=opening)

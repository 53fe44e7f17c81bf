"""The positions that ship. `elocoach library build` makes the file from games with evals."""

import gzip
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec

from engine.drills.problem import Goal
from engine.phrases import Phrase

FILE = Path(__file__).with_name("positions.json.gz")
TACTICAL = ("hanging_piece", "threat_response", "allowed_tactic", "missed_tactic")
BORROWED = {
    "time_trouble": TACTICAL,
    "rushing": TACTICAL,
    "untagged": TACTICAL,
    "early_resignation": ("conversion", "endgame_technique"),
}
"""These habits show on no board by themselves, so their drills are set on others' positions."""


@dataclass(frozen=True, slots=True)
class LibraryPosition:
    fen: str
    habit: str
    line: tuple[str, ...]
    """A full answer, in UCI."""
    difficulty: int
    """On the scale of Lichess's puzzle ratings."""
    played: str | None = None
    """The mistake that was made there."""
    last_move: str | None = None
    goal: Goal | None = None
    """The goal of an ending that is always played out."""
    phrases: tuple[Phrase, ...] = ()
    """Why the mistake fails."""
    pattern: str = ""
    """A key of `PATTERNS`."""
    before: str | None = None
    """The position before `last_move`, where that move is the mistake and is to be punished."""


class _Pattern(msgspec.Struct):
    pattern: str = ""


@cache
def shipped_positions() -> tuple[LibraryPosition, ...]:
    return msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=tuple[LibraryPosition, ...])


@cache
def pattern_counts() -> Counter[str]:
    """Pages need only this, and the positions themselves would cost each web process 30 MB."""
    patterns = msgspec.json.decode(gzip.decompress(FILE.read_bytes()), type=list[_Pattern])
    return Counter(one.pattern for one in patterns if one.pattern)


def write_positions(positions: list[LibraryPosition], path: Path) -> None:
    path.write_bytes(gzip.compress(msgspec.json.encode(positions), mtime=0))


def sources_of(habit: str) -> tuple[str, ...]:
    return BORROWED.get(habit, (habit,))

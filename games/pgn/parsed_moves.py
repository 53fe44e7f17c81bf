"""A game's moves once they are parsed, by the fast reader or the tolerant one."""

from dataclasses import dataclass

from games.skip_reasons import Cause

_LONG_NOTE = 10_000


@dataclass(frozen=True)
class ParsedMoves:
    """A game's main line, as far as it is legal."""

    moves: tuple[str, ...]
    """The moves, in UCI."""
    notes: tuple[str, ...] = ()
    """The comments after each move, without braces; empty when no move has one."""
    mate: bool = False
    fault: str = ""
    """Why the line stops before the text does."""
    rest: tuple[str, ...] = ()
    """The moves from the fault on, as written."""
    remark: Cause | None = None
    clocks: tuple[float | None, ...] = ()
    """The clock after each move, where the reader has taken it out of the comments itself."""


def join_notes(note: str, more: str) -> str:
    """Two comments as one. A long note takes no more, since joining thousands would take quadratic time."""
    if len(note) > _LONG_NOTE:
        return note
    return f"{note} {more}" if note and more else note or more

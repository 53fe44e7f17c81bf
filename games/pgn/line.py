"""What either reader makes of a game's moves."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Line:
    """A game's main line, as far as it is legal."""

    moves: tuple[str, ...]
    """In UCI."""
    notes: tuple[str, ...] = ()
    """The comments after each move, without braces; empty when no move has one."""
    mate: bool = False
    fault: str = ""
    """Why the line stops before the text does."""
    rest: tuple[str, ...] = ()
    """The moves from the fault on, as written."""

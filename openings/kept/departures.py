"""Where a game left the repertoire, and who left it."""

from collections.abc import Sequence
from dataclasses import dataclass

from openings.kept.book import Book
from openings.position_keys import PLIES, START, positions_after
from openings.usual_lines import Line


@dataclass(frozen=True)
class Departure:
    line: Line
    """The game's moves up to and with the one that left."""
    by: str
    """Who left: player, opponent, or nobody where the repertoire itself ends there."""
    kept: tuple[str, ...]
    """The repertoire's moves in that position."""


def departure_of(book: Book, moves: Sequence[str]) -> Departure | None:
    """Where a game left the book, never to come back by another order; None if it ended inside."""
    positions = (START, *positions_after(moves[:PLIES]))
    ply = max((at for at, position in enumerate(positions) if position in book.moves), default=0)
    if ply >= len(moves):
        return None
    kept = tuple(book.moves.get(positions[ply], ()))
    by = "nobody" if not kept else "player" if book.is_own(ply) else "opponent"
    return Departure(tuple(moves[: ply + 1]), by, kept)

"""The likely replies that a repertoire has no answer to."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass

from openings.kept.book import Book
from openings.position_keys import PLIES, position_after
from openings.usual_lines import Line

LEAST_SHARE, NEGLIGIBLE = 0.005, 0.001
"""The least share of games for a gap to be listed, and for a line to be followed."""


@dataclass(frozen=True)
class Gap:
    line: Line
    """The moves that lead to the gap, ending with the opponent's."""
    share: float
    """The share of the player's games with this colour that get there, if they keep to the repertoire."""


def gaps_in(book: Book, shares_at: Callable[[str], dict[str, float]]) -> list[Gap]:
    """The book's gaps, the likeliest first. `shares_at` gives the opponent's moves in a position."""
    ways: dict[str, list[Gap]] = defaultdict(list)
    waiting: list[tuple[Line, float]] = [((), 1.0)]
    while waiting:
        line, share = waiting.pop()
        if share < NEGLIGIBLE or len(line) >= PLIES:
            continue
        position = position_after(line)
        kept = book.moves.get(position, [])
        if not book.is_own(len(line)):
            waiting += [((*line, move), share * part) for move, part in shares_at(position).items()]
        elif kept:
            waiting += [((*line, move), share / len(kept)) for move in kept]
        elif line:
            ways[position].append(Gap(line, share))
    gaps = [
        Gap(max(each, key=lambda one: one.share).line, sum(one.share for one in each))
        for each in ways.values()
    ]
    return sorted((gap for gap in gaps if gap.share >= LEAST_SHARE), key=lambda gap: (-gap.share, gap.line))

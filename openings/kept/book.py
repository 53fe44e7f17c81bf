"""A repertoire as a set of lines. Lines that meet in a position share what follows it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from openings.position_keys import START, position_after, positions_after
from openings.usual_lines import Line


@dataclass(frozen=True)
class Book:
    white: bool
    lines: tuple[Line, ...] = ()

    @cached_property
    def moves(self) -> dict[str, list[str]]:
        """The repertoire's moves in each position that a line reaches."""
        found: dict[str, list[str]] = defaultdict(list)
        for line in self.lines:
            for position, move in zip((START, *positions_after(line)), (*line, None), strict=True):
                known = found[position]
                if move and move not in known:
                    known.append(move)
        return dict(found)

    def is_own(self, ply: int) -> bool:
        """Whether the player moves after so many plies."""
        return (ply % 2 == 0) == self.white

    def holds(self, line: Line) -> bool:
        positions = (START, *positions_after(line))
        return all(
            move in self.moves.get(position, ()) for position, move in zip(positions, line, strict=False)
        )

    @property
    def choices(self) -> set[str]:
        """The positions in which the player keeps more than one move."""
        own = {
            position
            for line in self.lines
            for position in (START, *positions_after(line))[not self.white :: 2]
        }
        return {position for position in own if len(self.moves[position]) > 1}

    def with_lines(self, lines: Iterable[Line]) -> "Book":
        return self._of([*self.lines, *lines])

    def without(self, line: Line) -> "Book":
        """The book without a line's last move, by whatever order it is reached, and all that follows it."""
        return self._of(_before(one, position_after(line[:-1]), line[-1]) for one in self.lines)

    def preferring(self, line: Line, start: int) -> "Book":
        """The book with a line whose own moves, from `start` plies in, replace others in their positions."""
        book = self
        for ply in filter(self.is_own, range(start, len(line))):
            for other in self.moves.get(position_after(line[:ply]), ()):
                book = book if other == line[ply] else book.without((*line[:ply], other))
        return book.with_lines([line])

    def _of(self, lines: Iterable[Line]) -> "Book":
        """A book of these lines. One that ends unanswered is not practised, so its start is kept too."""
        every = {line for line in lines if line}
        answered = {line if self.is_own(len(line) - 1) else line[:-1] for line in every} - {()}
        return Book(self.white, tuple(sorted(_longest(every) | _longest(answered))))


def _before(line: Line, position: str, move: str) -> Line:
    steps = zip((START, *positions_after(line)), line, strict=False)
    return line[: next((ply for ply, step in enumerate(steps) if step == (position, move)), len(line))]


def _longest(lines: set[Line]) -> set[Line]:
    """The lines that are not the beginning of another."""
    return {line for line, following in pairwise([*sorted(lines), ()]) if following[: len(line)] != line}

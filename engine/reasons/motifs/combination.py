"""A line laid out for pattern spotting, and the patterns found in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import chess

from engine.material import after


@dataclass(frozen=True)
class Combination:
    """The attacker plays the even steps. `boards[n]` is the position before step n."""

    boards: tuple[chess.Board, ...]
    moves: tuple[chess.Move, ...]

    @classmethod
    def of(cls, board: chess.Board, moves: Sequence[chess.Move]) -> Self:
        boards = [board]
        for move in moves:
            boards.append(after(boards[-1], move))
        return cls(tuple(boards), tuple(moves))

    @property
    def attacker(self) -> chess.Color:
        return self.boards[0].turn

    @property
    def steps(self) -> range:
        """The attacker's steps."""
        return range(0, len(self.moves), 2)

    def takes(self, square: chess.Square, since: int) -> int | None:
        """The step that captures the defender's piece standing on `square` after step `since`."""
        for step in range(since + 1, len(self.moves)):
            move = self.moves[step]
            if step % 2 == 0 and move.to_square == square:
                return step
            if step % 2 == 1 and move.from_square == square:
                square = move.to_square
        return None


@dataclass(frozen=True)
class Motif:
    """A pattern that stands on the board after one of the attacker's steps."""

    theme: str
    """Lichess's name for the motif."""
    step: int
    piece: chess.Square
    """The attacker's piece that does the work."""
    targets: tuple[chess.Square, ...]
    """The defender's pieces. On a line, the nearer comes first."""

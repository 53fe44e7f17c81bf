"""A move of the player's with best play after it, and what the opponent gets out of that."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import chess

from engine.material import after
from engine.phrases import Phrase
from engine.reasons.motifs.combination import Combination
from engine.wording import notation, outline

PLIES = 9
"""How many plies after the move are looked at. What shows later is not what the player overlooked."""


@dataclass(frozen=True)
class Reason:
    idea: str
    weight: float
    """Roughly in pawns, to compare ideas with each other and with material."""
    phrase: Phrase
    """One sentence: the idea, then the moves that show it."""
    plies: int
    """The replies that it takes to show."""
    squares: tuple[chess.Square, ...]


@dataclass(frozen=True)
class Continuation(Combination):
    """The opponent is the attacker: `boards[0]` is the position after the player's move."""

    before: chess.Board
    move: chess.Move

    @classmethod
    def after(cls, board: chess.Board, move: chess.Move, replies: Sequence[chess.Move]) -> "Continuation":
        shown = list(replies[:PLIES])
        # Where any promotion wins, the engine picks one at random. A person takes a queen.
        odd = next(
            (step for step, one in enumerate(shown) if one.promotion in (chess.ROOK, chess.BISHOP)), None
        )
        if odd is not None:
            shown[odd:] = [chess.Move(shown[odd].from_square, shown[odd].to_square, chess.QUEEN)]
        line = Combination.of(after(board, move), shown)
        return cls(line.boards, line.moves, board, move)

    @property
    def player(self) -> chess.Color:
        return self.before.turn

    @cached_property
    def played(self) -> str:
        return notation(self.before, self.move)

    @property
    def moved(self) -> chess.PieceType | None:
        return self.before.piece_type_at(self.move.from_square)

    def up_to(self, step: int) -> str:
        """The replies as far as a step, in notation."""
        return outline(self.boards[0], *self.moves[: step + 1])

    def arrivals(self, *kinds: chess.PieceType, latest: int = 4) -> list[tuple[int, chess.Square]]:
        """The steps in which a piece of these kinds moves and is not taken at once, with its square."""
        return [
            (step, square)
            for step in self.steps
            if step <= latest
            and self.boards[step + 1].piece_type_at(square := self.moves[step].to_square) in kinds
            and all(reply.to_square != square for reply in self.moves[step + 1 : step + 2])
        ]

    def settled(self, plies: int) -> int:
        """The first position from so many replies on in which no capture is being answered."""
        while plies < len(self.moves):
            last = self.moves[plies - 1] if plies else self.move
            if self.moves[plies].to_square != last.to_square:
                break
            plies += 1
        return min(plies, len(self.moves))

    def keeps_queen(self, plies: int) -> bool:
        """Whether the opponent still has a queen after so many replies."""
        return bool(self.boards[self.settled(plies)].pieces_mask(chess.QUEEN, self.attacker))

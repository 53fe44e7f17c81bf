"""A good move as the rules for its purpose see it, and what they find."""

from dataclasses import dataclass
from functools import cached_property

import chess

from engine.material import after
from engine.phrases import Phrase
from engine.reasons.attacks import gain_on
from engine.reasons.structure import rank_of
from engine.uci.protocol import EngineLine


@dataclass(frozen=True)
class Aim:
    key: str
    weight: float
    """Roughly in pawns, to say the main one first."""
    phrase: Phrase
    """What the move does, with no subject: takes the open d-file."""
    square: chess.Square | None = None
    """The square that a defensive move looks after."""


@dataclass(frozen=True)
class GoodMove:
    board: chess.Board
    line: EngineLine
    """Best play from `board`, starting with the move."""
    worse: tuple[chess.Move, ...]

    @property
    def move(self) -> chess.Move:
        return self.line.moves[0]

    @property
    def side(self) -> chess.Color:
        return self.board.turn

    @property
    def square(self) -> chess.Square:
        return self.move.to_square

    @property
    def rank(self) -> int:
        """The one that it lands on, from the mover's side."""
        return rank_of(self.square, self.side)

    @property
    def piece(self) -> chess.PieceType | None:
        return self.board.piece_type_at(self.move.from_square)

    @property
    def takes(self) -> bool:
        return self.board.is_capture(self.move)

    @cached_property
    def result(self) -> chess.Board:
        return after(self.board, self.move)

    @cached_property
    def is_safe(self) -> bool:
        """Whether the moved piece cannot be won."""
        if self.result.has_legal_en_passant():
            return False
        return self.piece == chess.KING or not gain_on(self.result, self.square)

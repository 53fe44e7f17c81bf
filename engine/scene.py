"""Everything that is known about one mistake, for the habits to weigh."""

from dataclasses import dataclass
from functools import cached_property

import chess

from engine.findings import Phase, Tag
from engine.material import SERIOUS, Haul, after, haul
from engine.pace import Pace
from engine.uci import Line
from engine.wording import notation, winning

SHORT_MATE = 5
"""Moves."""


@dataclass(frozen=True)
class Setting:
    """The game around a mistake. A lone position has none of it but the phase."""

    phase: Phase
    ply: int = 1
    previous: chess.Board | None = None
    """The position before the opponent's last move."""
    last_move: chess.Move | None = None
    earlier_chances: tuple[float, ...] = ()
    """The player's win chance at each of their turns, up to and including this one."""
    pace: Pace | None = None
    ending: str = "unknown"
    set_up: bool = False
    """Whether the game began from a position other than the usual one."""


@dataclass(frozen=True)
class Finish:
    """A game that was lost in a position that was not."""

    ending: str
    chance: float
    board: chess.Board
    side: chess.Color
    line: Line
    plies: int
    timed: bool
    """Whether the game has clock readings, and the player did not go berserk."""


@dataclass(frozen=True)
class Scene:
    board: chess.Board
    """The position before the move."""
    move: chess.Move
    best: Line
    refutation: Line
    """From the position after the move."""
    threat: Line | None
    """What the refutation's first move would have led to had the player passed, if it was as bad."""
    win_before: float
    win_after: float
    setting: Setting

    @cached_property
    def result(self) -> chess.Board:
        """The position after the move."""
        return after(self.board, self.move)

    @cached_property
    def played(self) -> str:
        return notation(self.board, self.move)

    @cached_property
    def better(self) -> str:
        return notation(self.board, self.best.moves[0])

    @cached_property
    def loss(self) -> Haul | None:
        """The serious material that the move loses, counting whatever it took, and that the best move keeps."""
        opponent = not self.board.turn
        lost = haul(self.board, (self.move, *self.refutation.moves), opponent, SERIOUS)
        anyway = haul(self.board, self.best.moves, opponent, SERIOUS)
        return lost if lost and (anyway is None or lost.net - anyway.net >= SERIOUS) else None

    @cached_property
    def mate(self) -> tuple[chess.Move, ...]:
        """The refutation, if it is a short forced mate."""
        moves = self.refutation.moves
        short = self.refutation.mates_in and len(moves) < 2 * SHORT_MATE
        return moves if short and after(self.result, *moves).is_checkmate() else ()

    @property
    def punishment(self) -> tuple[chess.Move, ...]:
        """As much of the refutation as it takes to give mate or win the material."""
        return self.mate or self.refutation.moves[: self.loss.plies - 1 if self.loss else 1]

    @property
    def consequence(self) -> str:
        """14...Qxd4 15.Qxd4 Nc2+ wins a knight. Only for a move that loses material or allows mate."""
        line = notation(self.result, *self.punishment)
        return f"{line} {winning(self.loss)}" if self.loss and not self.mate else f"{line} is mate"

    @property
    def has_short_tactic(self) -> bool:
        """Whether the move is punished at once, by mate or by captures."""
        return bool(self.mate) or bool(self.loss and self.loss.plies <= 7 and not self.loss.promotes)

    def tag(self, habit: str, sentence: str, *squares: chess.Square, clock: float | None = None) -> Tag:
        """A tag that is shown by the move and its punishment."""
        line = tuple(move.uci() for move in (self.move, *self.punishment))
        return Tag(habit, sentence, line, tuple(map(chess.square_name, squares)), clock)

"""What the habits' rules are given: one mistake with the game around it, or a game's final position."""

from dataclasses import dataclass

import chess

from engine.habits.tag import Tag
from engine.pace import Pace
from engine.phases import Phase
from engine.phrases import Phrase
from engine.reasons.comparison import Comparison
from engine.uci.protocol import EngineLine


@dataclass(frozen=True)
class GameContext:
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
class FinalPosition:
    """The end of a loss on time, by resignation or by leaving, in a playable position."""

    ending: str
    chance: float
    board: chess.Board
    side: chess.Color
    line: EngineLine
    plies: int
    timed: bool
    """Whether the game has clock readings, and the player did not go berserk."""


@dataclass(frozen=True)
class Evidence(Comparison):
    """A mistake, and the game around it."""

    setting: GameContext

    def tag(
        self,
        habit: str,
        sentence: Phrase | tuple[Phrase, ...] | str,
        *squares: chess.Square,
        clock: float | None = None,
    ) -> Tag:
        """A tag that is shown by the move and its punishment."""
        lost = self.any_loss
        replies = self.refutation.moves[: lost.plies - 1] if lost and not self.mate else self.punishment
        line = tuple(move.uci() for move in (self.move, *replies))
        names = tuple(map(chess.square_name, squares))
        if isinstance(sentence, str):
            return Tag(habit, sentence, line, names, clock)
        return Tag(habit, "", line, names, clock, sentence if isinstance(sentence, tuple) else (sentence,))

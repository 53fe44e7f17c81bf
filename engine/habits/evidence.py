"""What the habits' rules are given: one mistake with the game around it, or a game's final position."""

from dataclasses import dataclass, replace
from functools import cached_property

import chess

from engine.habits.tag import Tag
from engine.material import after
from engine.pace import Pace
from engine.phases import Phase
from engine.phrases import Phrase, template
from engine.reasons.comparison import Comparison
from engine.reasons.ideas.continuation import Reason
from engine.uci.protocol import EngineLine
from engine.wording import notation
from translations import gettext_noop

NATURAL = template(
    "evidence.natural",
    gettext_noop("{best}, to avoid that, is bad for you too."),
)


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
    reply: chess.Move | None = None
    """What the opponent played next."""
    chance_after_reply: float = 0.0
    rating: int | None = None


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
        sentence: Phrase | tuple[Phrase, ...],
        *squares: chess.Square,
        clock: float | None = None,
        pattern: str = "",
        plies: int = 0,
    ) -> Tag:
        """A tag that is shown by the move and its punishment, or else by so many `plies` of the reply."""
        lost = self.any_loss
        replies = (
            self.refutation.moves[: self.shortest(lost).plies - 1]
            if lost and not self.mate
            else self.punishment
        )
        line = tuple(move.uci() for move in (self.move, *(self.refutation.moves[:plies] or replies)))
        names = tuple(map(chess.square_name, squares))
        phrases = sentence if isinstance(sentence, tuple) else (sentence,)
        return Tag(habit, "", line, names, clock, phrases, pattern=pattern)

    def tag_idea(self, habit: str, reason: Reason) -> Tag:
        soon = self.loss if self.loss and self.loss.plies <= reason.plies + 3 else None
        plies = max(reason.plies, soon.plies - 1 if soon else 1)
        line = tuple(move.uci() for move in (self.move, *self.refutation.moves[:plies]))
        squares = tuple(map(chess.square_name, reason.squares))
        cost = self.bill if soon and not soon.promotes else ()
        return Tag(
            habit, "", line, squares, phrases=(reason.phrase, *cost), idea=reason.idea, pattern=reason.idea
        )

    @cached_property
    def against_a_person(self) -> "tuple[Evidence, Phrase] | None":
        """The same mistake with the natural defence played, and a sentence on the engine's own."""
        if self.natural is None:
            return None
        pairs = zip(self.natural.moves, self.refutation.moves, strict=False)
        step = next(step for step, (natural, engines) in enumerate(pairs) if natural != engines)
        board = after(self.result, *self.natural.moves[:step])
        aside = NATURAL(
            best=notation(board, self.refutation.moves[step]),
        )
        return replace(self, refutation=self.natural, natural=None), aside

"""What a review finds. These values are stored as JSON, so a new field needs a default."""

from dataclasses import dataclass
from enum import StrEnum

from engine.habits import cause_of
from engine.habits.tag import Tag
from engine.phases import Phase
from engine.phrases import Phrase, worded


class Effort(StrEnum):
    """How hard the reviewer looks."""

    SCAN = "scan"
    """Cheaply, for the turning points of a win or a draw."""
    LOSS = "loss"
    """Deep enough around the candidates to name the decisive move."""
    FULL = "full"
    """Every position, because a player asked."""


class Verdict(StrEnum):
    """What lost the game."""

    MOVE = "move"
    GRADUAL = "gradual"
    ENDING = "ending"
    """The final position was not lost: the flag, a resignation or leaving ended the game."""
    NOT_LOST = "not_lost"
    """The player won or drew."""


@worded(explanation="phrases")
@dataclass(frozen=True)
class Mistake:
    """One of the player's moves that cost a lot of winning chance."""

    ply: int
    """Ply 1 is the game's first move."""
    fen: str
    """The position before the move."""
    played: str
    best: str
    win_before: float
    """The player's win chance, 0-100."""
    win_after: float
    phase: Phase
    explanation: str
    best_line: tuple[str, ...] = ()
    """Best play from `fen`, starting with `best`."""
    refutation: tuple[str, ...] = ()
    """Best play from the position after `played`, starting with the opponent's reply."""
    threat: str | None = None
    """The move that the opponent was threatening in `fen`, if any."""
    motifs: tuple[str, ...] = ()
    """What the refutation does, in Lichess's puzzle theme names."""
    tags: tuple[Tag, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    """The facts that `explanation` puts into words."""
    ideas: tuple[str, ...] = ()
    """The positional ideas that make the move fail, the main one first."""
    purpose: tuple[str, ...] = ()
    """What the move achieves, where it is no mistake."""
    punished: bool | None = None
    """Whether the opponent's reply in the game kept what the move gave away. None if there was no reply."""
    pattern: str = ""
    """The motif or idea that is the reason, as a key of `PATTERNS`. Empty where there is no simple reason."""
    reason_line: tuple[str, ...] = ()
    """The moves that show the reason, from `fen` to where the point is made.

    They start with `played`, or with the better move where the reason is a win that was missed.
    """

    @property
    def why(self) -> tuple[Phrase, ...]:
        """The phrases on why the move fails, without the advice and the circumstance that follow them."""
        cause = cause_of(self.tags)
        return cause.phrases if cause else self.phrases[:1]


@worded(text="phrases")
@dataclass(frozen=True)
class BestMoment:
    """A move as good as the best, which few peers would match, where their usual choice is a mistake."""

    ply: int
    move: str
    text: str
    phrases: tuple[Phrase, ...] = ()
    """The facts that `text` puts into words."""
    line: tuple[str, ...] = ()
    """Best play from the position before the move, starting with it."""
    usual: str = ""
    """The peers' likeliest move."""
    share: float = 0.0
    """The part of peers, 0-1, who would play as good a move."""


@dataclass(frozen=True)
class Accuracy:
    """How well both sides played one phase, 0-100. None for a side that had no move in it."""

    phase: Phase
    player: int | None
    opponent: int | None


@worded(explanation="phrases", summary="summary_phrases")
@dataclass(frozen=True)
class Review:
    """One game from one player's side."""

    verdict: Verdict
    effort: Effort
    explanation: str
    decisive: Mistake | None
    tags: tuple[Tag, ...]
    """The habits that decided a loss, at most two: the decisive move's, or the ending's."""
    turning_points: tuple[Mistake, ...]
    """Up to three drops of 15 points or more besides the decisive move, in game order."""
    win_chances: tuple[float | None, ...]
    """The player's win chance at the start and after each ply; None where nothing looked."""
    eval_sources: str
    """One letter for each win chance: f the file, s our scan, d our deep look, r the rules, - none."""
    nodes: int
    engine: str
    """The engine's own name and version."""
    version: int
    """The reviewer's version."""
    phrases: tuple[Phrase, ...] = ()
    """The facts that `explanation` puts into words."""
    summary: str = ""
    """Two sentences: how the game went, and how it was decided."""
    summary_phrases: tuple[Phrase, ...] = ()
    accuracy: tuple[Accuracy, ...] = ()
    """Both players' accuracy in each phase that the game reached."""
    costliest: tuple[Mistake, ...] = ()
    """In a gradual loss, the two or three moves that cost most, in game order. None of them is blamed."""
    best_moments: tuple[BestMoment, ...] = ()
    """Up to three, in game order."""
    brief: bool = False
    """Whether the turning points have had only a first reading, and best moments were not looked for."""

    @property
    def ideas(self) -> tuple[str, ...]:
        """The positional ideas behind a loss: the decisive move's, or those of the costliest moves."""
        mistakes = (self.decisive,) if self.decisive else self.costliest
        return tuple(dict.fromkeys(idea for mistake in mistakes for idea in mistake.ideas))

"""A position to practise. These values are stored as JSON, so a new field needs a default."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import StrEnum

from engine.drills.point import to_the_point, to_the_punishment
from engine.phrases import Phrase, worded


class Kind(StrEnum):
    MOVE = "move"
    """Find a good move."""
    THREAT = "threat"
    """Name the opponent's threat, then meet it."""
    SAFE = "safe"
    """Say whether a move is safe, and if not, show why."""
    PUNISH = "punish"
    """Take the opponent's side after a mistake."""
    PLAYOUT = "playout"
    """Play on against the engine."""
    QUICK = "quick"
    """Decide before the time is up."""
    SLOW = "slow"
    """Use the time before deciding."""
    LINE = "line"
    """Play a line of one's repertoire."""
    LIVE = "live"
    """Say what you would play, in a live lesson."""
    # The course's kinds. Each one's file in practice/kinds says what it asks.
    REACH = "reach"
    TAKE = "take"
    ESCAPE = "escape"
    AIM = "aim"
    SPOT = "spot"
    ENDING = "ending"
    COUNT = "count"
    SOLVE = "solve"
    DEFEND = "defend"
    FINISH = "finish"


class Goal(StrEnum):
    """What ends a play-out well."""

    KEEP = "keep"
    """Keep the win, or hold the position, for some moves."""
    PROMOTE = "promote"
    MATE = "mate"


class Grade(StrEnum):
    GOOD = "good"
    CLOSE = "close"
    """Too near the line for the engine to be sure. The player tries again, at no cost."""
    WRONG = "wrong"


@worded(why="phrases")
@dataclass(frozen=True)
class Option:
    grade: Grade
    chance: float
    """The player's win chance after it, 0-100."""
    line: tuple[str, ...]
    """The move and best play after it, in UCI."""
    why: str = ""
    """Why a wrong move fails, or what any other achieves."""
    phrases: tuple[Phrase, ...] = ()
    """The facts that `why` puts into words."""


@worded(why="phrases")
@dataclass(frozen=True)
class Reason:
    """Why the mistake that a problem comes from fails."""

    pattern: str
    """A key of `PATTERNS`. Empty where there is no simple reason."""
    fen: str
    """The position before the mistake."""
    mistake: str
    line: tuple[str, ...]
    """The moves from `fen` that show it."""
    why: str = ""
    phrases: tuple[Phrase, ...] = ()
    """The facts that `why` puts into words."""


@dataclass(frozen=True)
class Script:
    """A coach's own question, solution and words."""

    question: str = ""
    lines: tuple[tuple[str, ...], ...] = ()
    """Full answers in UCI, the main one first. With none, the engine decides."""
    comments: dict[str, str] = field(default_factory=dict)
    """The coach's comments, by the moves that lead to each, separated by spaces."""

    def line_from(self, moves: Sequence[str]) -> tuple[str, ...] | None:
        return next((line for line in self.lines if line[: len(moves)] == tuple(moves)), None)

    def comment_on(self, moves: Sequence[str]) -> str:
        return self.comments.get(" ".join(moves), "")


@dataclass(frozen=True)
class Problem:
    kind: Kind
    fen: str
    options: dict[str, Option]
    """Every legal move by its UCI, the best first. Empty where the script alone decides."""
    played: str | None = None
    """What the player did in the game."""
    threats: tuple[str, ...] = ()
    """What the opponent would win with if it were their turn, the main one first."""
    quiet: bool = False
    """There is nothing to find. It looks like the others, so that the player has to check."""
    goal: Goal = Goal.KEEP
    script: Script = field(default_factory=Script)
    reason: Reason | None = None
    candidate: str | None = None
    """The move whose safety is asked about. `options` then holds only it and the best move."""
    replies: dict[str, Option] = field(default_factory=dict)
    """The opponent's answers to `candidate`, the best first. The good ones show that it is unsafe."""
    difficulty: int | None = None
    """On the scale of Lichess's puzzle ratings. None where an answer says little about strength."""
    task: str = ""
    """What an exercise of the course asks for, as a key of its kind's table."""
    squares: tuple[str, ...] = ()
    """The squares to collect, or those that answer it."""
    later: dict[str, Option] = field(default_factory=dict)
    """Every move at the script's later turns, by the moves up to and with it, separated by spaces."""

    @property
    def why(self) -> str:
        """Why the game's move failed. Empty for a problem that is not from a mistake."""
        if self.reason:
            return self.reason.why
        return self.options[self.played].why if self.played else ""

    @property
    def is_safe(self) -> bool:
        return self.candidate in self.accepted

    @property
    def accepted(self) -> list[str]:
        return [move for move, option in self.options.items() if option.grade == Grade.GOOD]

    @property
    def line(self) -> tuple[str, ...]:
        """The moves of both sides that a full answer takes."""
        return self.line_after(self.accepted[0])

    def line_after(self, move: str) -> tuple[str, ...]:
        """A quiet or timed position, a play-out and a question of safety ask only for a first move here."""
        if self.quiet or self.kind in (Kind.QUICK, Kind.PLAYOUT, Kind.SAFE):
            return (move,)
        option = self.options[move]
        line = self.script.line_from([move]) or to_the_point(self.fen, option.line, option.chance)
        if self.kind == Kind.PUNISH and self.reason and len(line) == 1:
            return to_the_punishment(self.reason.fen, self.reason.mistake, option.line)
        return line

    @property
    def best(self) -> Option:
        return next(iter(self.options.values()))

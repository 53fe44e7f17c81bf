"""What every kind of exercise provides, and the values that pass in and out of one."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.problem import Grade, Kind
from games.notation import Step, board_after, play
from practice.kinds.takeaway import Takeaway
from practice.models import AnswerUnderWay, Exercise


@dataclass(frozen=True)
class Choice:
    key: str
    label: str


@dataclass(frozen=True)
class Question:
    """What the board is given. It never holds the answer."""

    fen: str
    white: bool
    last_move: str | None
    check: str | None
    prompt: str
    legal: list[Step]
    seconds: int | None = None
    """The limit of a quick decision, or the least time for a slow one."""
    opponent_moves: list[Step] = field(default_factory=list)
    """The moves from which the threat is named."""
    moves: int | None = None
    """The moves allowed in a play-out."""
    named_threat: "NamedThreat | None" = None
    candidate: Step | None = None
    """The move whose safety is asked about."""
    stars: str = ""
    """The squares to reach, separated by spaces."""
    choices: list[Choice] = field(default_factory=list)
    wants_square: bool = False
    """Whether the answer's `choice` is a square."""


@dataclass(frozen=True)
class NamedThreat:
    grade: Grade
    text: str
    threat: str | None
    """The move to show on the board, in UCI."""


@dataclass(frozen=True)
class Answer:
    move: str | None = None
    """The move in UCI. None gives up."""
    played: Sequence[str] = ()
    """The moves of both sides before it."""
    seconds: float = 0
    threat: str | None = None
    to_the_point: bool = False
    """Whether to go on after a good first move, until the idea is shown."""
    verdict: dict[str, Any] | None = field(default=None, hash=False)
    """The engine's verdict on `move`, from a trial."""
    named_theme: bool = False
    """Whether the player had chosen the theme, and so knew what to look for."""
    choice: str | None = None
    """A square, or a choice's key, where the question asks for no move."""

    @property
    def moves(self) -> list[str]:
        return [*self.played, self.move] if self.move else list(self.played)


@dataclass(frozen=True)
class Mark:
    grade: Grade | None
    """The grade, or None where the question has no set answer."""
    text: str
    answer: str = ""
    """What was answered, as people write moves."""
    line: list[Step] = field(default_factory=list)
    """A wrong move and its refutation."""
    helped: bool = False
    """Whether it was right only after a hint had named the piece."""
    arrows: str = ""


@dataclass(frozen=True)
class GoesOn:
    """The answer is good so far, and not finished."""

    text: str | None = None
    reply: Step | None = None
    """The opponent's move, unless a trial has given it already."""


@dataclass(frozen=True, kw_only=True)
class Onward(GoesOn):
    """It goes on from this position, in a kind whose moves are not always those of a game."""

    fen: str
    legal: list[Step]
    stars: str = ""


@dataclass(frozen=True)
class NeedsTheEngine:
    """The move was not scored beforehand. It is to be sent again with the engine's verdict."""


@dataclass(frozen=True)
class Hint:
    step: int
    """Which hint it is: 1 is the idea, 2 the piece and 3 the move."""
    text: str
    marks: str = ""
    arrows: str = ""


@dataclass(frozen=True)
class Solution:
    text: str
    line: list[Step]
    arrows: str = ""
    game_url: str | None = None
    takeaway: Takeaway | None = None
    marks: str = ""


class ExerciseKind(ABC):
    key: ClassVar[Kind]
    allowance: ClassVar[int]
    """Seconds of the day's practice that one takes, with reading the answer."""
    comes_back: ClassVar[bool] = True
    """Whether FSRS brings it back. If not, a new answer replaces the last."""
    forgives_hints: ClassVar[bool] = False
    """Whether a right answer after the last hint is only a hard one, and not a miss."""

    def __init__(self, exercise: Exercise) -> None:
        self.exercise = exercise
        self.problem = exercise.problem

    @property
    def board(self) -> chess.Board:
        return chess.Board(self.problem.fen)

    @abstractmethod
    def prompt(self) -> str: ...

    def ask(self, so_far: AnswerUnderWay) -> Question:
        board = self.board
        king = board.king(board.turn)
        return Question(
            fen=self.problem.fen,
            white=board.turn,
            last_move=self.exercise.last_move or None,
            check=chess.square_name(king) if king is not None and board.is_check() else None,
            prompt=self.prompt(),
            legal=self.steps_on(board),
        )

    def board_after(self, played: Sequence[str]) -> chess.Board:
        """The board after the start of an answer. Raises ValueError if it cannot be one."""
        return board_after(self.problem.fen, played)

    def moves_on(self, board: chess.Board) -> list[chess.Move]:
        """The moves that may be given as an answer."""
        return list(board.legal_moves)

    def steps_on(self, board: chess.Board) -> list[Step]:
        return [play(board.copy(stack=False), move) for move in self.moves_on(board)]

    @abstractmethod
    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark | GoesOn | NeedsTheEngine:
        """Mark an answer. It may change `so_far`, which the caller stores."""

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        """The hint of that step, or of the last that this kind has."""
        raise Refused(_("This exercise has no hints."))

    @abstractmethod
    def explain(self, reached: Sequence[str] = ()) -> Solution:
        """The solution. `reached` is the right line, up to the move that the player went on to miss."""

"""What the course's kinds share. None needs an engine, and each is worded for a child."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import ClassVar

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Grade
from engine.wording import piece_on
from games.notation import Step, steps
from practice.course.units import course
from practice.course.words import own_move
from practice.kinds.hinting import THE_IDEA, THE_PIECE
from practice.kinds.kind import Answer, ExerciseKind, GoesOn, Hint, Mark
from practice.models import AnswerUnderWay
from translations.terms import term


class TaughtKind(ExerciseKind):
    allowance = 30
    forgives_hints = True
    by_move: ClassVar[bool] = True
    """Whether it is answered with moves. If not, it is answered with a `choice`."""

    def prompt(self) -> str:
        return term(self.problem.script.question) or self.usual_prompt()

    @abstractmethod
    def usual_prompt(self) -> str: ...

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark | GoesOn:
        if (given := answer.move if self.by_move else answer.choice) is None:
            return Mark(Grade.WRONG, _("Here is the answer."), _("no answer"))
        return self.judge(given, answer.played)

    @abstractmethod
    def judge(self, given: str, played: Sequence[str]) -> Mark | GoesOn:
        """Mark a move or a choice."""

    def board_after(self, played: Sequence[str]) -> chess.Board:
        """A position to point at may have no kings, which the usual reader refuses."""
        return super().board_after(played) if played else self.board

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        board = self.board_after(played)
        if step == THE_IDEA or (move := self.next_move(played)) is None:
            unit = course().units.get(self.exercise.unit)
            return Hint(THE_IDEA, unit.remember if unit else _("Take your time, and look at every piece."))
        if step == THE_PIECE:
            text = _("Move your %(piece)s.") % {"piece": piece_on(board, move.from_square)}
            return Hint(step, text, chess.square_name(move.from_square))
        return Hint(step, own_move(board, move), arrows=f"better:{move.uci()}")

    def next_move(self, played: Sequence[str]) -> chess.Move | None:
        """A right move after those, if one is known."""
        line = self.problem.script.line_from(played)
        return chess.Move.from_uci(line[len(played)]) if line and len(line) > len(played) else None

    def steps_of(self, moves: Sequence[str]) -> list[Step]:
        return steps(self.problem.fen, moves)

    def written(self, moves: Sequence[str]) -> str:
        return " ".join(step.san for step in self.steps_of(moves))

"""Point at a square: the piece that is undefended, the one in danger, or a square by its name."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.problem import Grade, Kind
from engine.wording import listed, piece_on
from practice.course.sights import SIGHTS
from practice.kinds.hinting import THE_IDEA, THE_PIECE
from practice.kinds.kind import Hint, Mark, Question, Solution
from practice.kinds.taught import TaughtKind
from practice.models import AnswerUnderWay


class SpotIt(TaughtKind):
    key = Kind.SPOT
    allowance = 20
    by_move = False

    def usual_prompt(self) -> str:
        sight = SIGHTS.get(self.problem.task)
        return sight.ask if sight else _("Tap the square %(square)s.") % {"square": self.problem.squares[0]}

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), legal=[], wants_square=True)

    def judge(self, given: str, played: Sequence[str]) -> Mark:
        if given not in chess.SQUARE_NAMES:
            raise Refused(_("Choose a square."))
        board, square, sight = self.board, chess.parse_square(given), SIGHTS.get(self.problem.task)
        named = _("That square is %(square)s.") % {"square": given}
        if given in self.problem.squares:
            return Mark(Grade.GOOD, sight.found if sight else _("Yes!") + f" {named}", given)
        is_theirs = board.color_at(square) == (not board.turn) and board.piece_type_at(square) != chess.KING
        if self.problem.task == "undefended" and is_theirs:
            guard = board.attackers(not board.turn, square).pop()
            text = _("The %(piece)s defends it.") % {"piece": piece_on(board, guard)}
            return Mark(Grade.WRONG, text, given, arrows=f"played:{chess.Move(guard, square)}")
        return Mark(Grade.WRONG, sight.missed if sight else named, given)

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        if step == THE_IDEA:
            return super().hint(step, (), so_far)
        square = self.problem.squares[0]
        if step == THE_PIECE:
            return Hint(step, _("Look along this line."), arrows=f"engine:{square[0]}1{square[0]}8")
        return Hint(step, _("Tap the square with the ring."), square)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        squares = self.problem.squares
        return Solution(
            _("The answer is %(answer)s.") % {"answer": listed(squares)}, [], marks=" ".join(squares)
        )

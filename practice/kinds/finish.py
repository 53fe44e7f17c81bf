"""Give mate to a lone king, who defends by rule."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.point import mates_in_one
from engine.drills.problem import Grade, Kind
from practice.course.lone_king import defence
from practice.course.words import stalemated, their_move
from practice.kinds.kind import Mark, Onward, Question, Solution
from practice.kinds.taught import TaughtKind
from practice.models import AnswerUnderWay

SPARE_MOVES, MOST_MOVES = 6, 40
"""A pupil gets twice the engine's moves and so many more, up to a limit."""


class FinishTheMate(TaughtKind):
    key = Kind.FINISH
    allowance = 90

    @property
    def moves_allowed(self) -> int:
        return min(MOST_MOVES, len(self.problem.script.lines[0]) + 1 + SPARE_MOVES)

    def usual_prompt(self) -> str:
        return _("Checkmate the king. He will try to run!")

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), moves=self.moves_allowed)

    def board_after(self, played: Sequence[str]) -> chess.Board:
        board = super().board_after(played)
        if len(played) % 2 or len(played) >= 2 * self.moves_allowed:
            raise ValueError("It is not your move there.")
        if played and board.pop() != defence(board):
            raise ValueError("That was not the king's reply.")
        return super().board_after(played)

    def judge(self, given: str, played: Sequence[str]) -> Mark | Onward:
        board, moves = self.board_after(played), [*played, given]
        board.push_uci(given)
        if board.is_checkmate():
            return Mark(Grade.GOOD, _("Checkmate! Well done."), self.written(moves))
        if board.is_stalemate():
            text = stalemated()
            return Mark(Grade.WRONG, text, self.written(moves))
        reply = defence(board)
        made = self.steps_of([*moves, reply.uci()])
        if board.is_capture(reply):
            return Mark(Grade.WRONG, their_move(board, reply), self.written(moves), made[-2:])
        if len(made) >= 2 * self.moves_allowed:
            return Mark(
                Grade.WRONG, _("Your moves are used up. There is a shorter way."), self.written(moves)
            )
        board.push(reply)
        return Onward(None, made[-1], fen=board.fen(), legal=self.steps_on(board))

    def next_move(self, played: Sequence[str]) -> chess.Move | None:
        mates = mates_in_one(self.board_after(played))
        return chess.Move.from_uci(mates[0]) if mates else super().next_move(played)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        line = self.problem.script.lines[0]
        return Solution(_("One way is %(moves)s.") % {"moves": self.written(line)}, self.steps_of(line))

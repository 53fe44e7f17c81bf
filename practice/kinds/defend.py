"""Stop the opponent from using a unit's idea: meet their threat, or see through a tempting move."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Kind
from practice.course.sights import passed_turn
from practice.course.themes import THEMES
from practice.course.words import own_move, their_move
from practice.kinds.hinting import THE_IDEA
from practice.kinds.kind import Hint, Question, Solution
from practice.kinds.solve import SolveIt
from practice.models import AnswerUnderWay

MOST_NAMED = 8


class DefendAgainstIt(SolveIt):
    key = Kind.DEFEND

    def usual_prompt(self) -> str:
        facts = {"danger": THEMES[self.problem.task].stop}
        if self.problem.played:
            return _("The arrow is a mistake: your opponent wants %(danger)s. Find a safe move.") % facts
        return _("Your opponent wants %(danger)s. Stop it!") % facts

    def ask(self, so_far: AnswerUnderWay) -> Question:
        tempting = self.problem.played
        return replace(super().ask(so_far), candidate=self.steps_of([tempting])[0] if tempting else None)

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        if step != THE_IDEA:
            return super().hint(step, played, so_far)
        text, arrow = self.danger()
        return Hint(step, text, arrows=arrow)

    def danger(self) -> tuple[str, str]:
        """The opponent's idea, in words and as an arrow."""
        problem = self.problem
        board = self.board if problem.played else passed_turn(self.board)
        if problem.played:
            board.push_uci(problem.played)
        move = chess.Move.from_uci(
            problem.options[problem.played].line[1] if problem.played else problem.threats[0]
        )
        return _("This is the danger.") + f" {their_move(board, move)}", f"threat:{move}"

    def praise(self, line: Sequence[chess.Move], plies: int) -> str:
        return _("Yes! You have kept out of trouble.")

    def nothing_gained(self) -> str:
        return _("You had a safer move.")

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        text = own_move(self.board, chess.Move.from_uci(self.line[0]))
        if others := [self.written([move]) for move in self.problem.accepted if move != self.line[0]]:
            more = ", …" if len(others) > MOST_NAMED else ""
            text += " " + _("Also right: %(moves)s.") % {"moves": ", ".join(others[:MOST_NAMED]) + more}
        return Solution(text, self.steps_of(self.line), f"{self.danger()[1]} better:{self.line[0]}")

"""Say what you would play, when a coach asks everyone in a live lesson. No engine scores it."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from engine.drills.problem import Grade, Kind, Problem, Script
from games.notation import steps
from practice.kinds.kind import Answer, ExerciseKind, Mark, Solution
from practice.models import AnswerUnderWay


def live_problem(fen: str, question: str, answers: Sequence[str]) -> Problem:
    """A live question. `answers` are the lesson's moves in that position. Off its lines there are none."""
    return Problem(Kind.LIVE, fen, {}, script=Script(question, tuple((move,) for move in answers)))


class LiveQuestion(ExerciseKind):
    key = Kind.LIVE
    allowance = 0
    comes_back = False

    def prompt(self) -> str:
        return self.problem.script.question

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark:
        script, written = self.problem.script, steps(self.problem.fen, answer.moves)[0].san
        if not script.lines:
            return Mark(None, "", written)
        return Mark(Grade.GOOD if script.line_from(answer.moves) else Grade.WRONG, "", written)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        if not self.problem.script.lines:
            return Solution(_("The lesson gives no answer here."), [])
        [move] = steps(self.problem.fen, self.problem.script.lines[0])
        text = _("Your coach's answer is %(move)s.") % {"move": move.label}
        return Solution(text, [move], f"better:{move.uci}")

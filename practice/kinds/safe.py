"""Is this move safe? Playing it says yes. Playing the opponent's reply to it says no, and shows why."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.problem import Grade, Kind
from engine.material import material_gain
from engine.wording import notation, winning
from games.notation import Step, board_after, steps
from practice.kinds.hinting import THE_IDEA
from practice.kinds.kind import Answer, ExerciseKind, Hint, Mark, Question, Solution
from practice.kinds.takeaway import takeaway_of
from practice.models import AnswerUnderWay

SHOWN = 4
"""Plies of a line in which nothing is won."""


class IsItSafe(ExerciseKind):
    key = Kind.SAFE
    allowance = 35

    @property
    def candidate(self) -> Step:
        return steps(self.problem.fen, [self.problem.candidate or ""])[0]

    def prompt(self) -> str:
        return _("You want to play %(move)s. Is it safe?") % {"move": self.candidate.san}

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), candidate=self.candidate)

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        text = _("Picture the move made. Which checks, captures and threats does your opponent have then?")
        return Hint(THE_IDEA, text)

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark:
        if answer.move is None:
            return Mark(Grade.WRONG, _("Here is the answer."), _("no answer"))
        if answer.moves[0] != self.problem.candidate or len(answer.moves) > 2:
            raise Refused(_("Play the move if it is safe, or the reply that shows why it is not."))
        return self._mark_reply(answer.move) if answer.played else self._mark_safe()

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        problem, game = self.problem, self.exercise.game
        good = problem.candidate if problem.is_safe else problem.accepted[0]
        line = steps(problem.fen, problem.options[good or ""].line[:SHOWN])
        facts = {"move": self.candidate.san, "good": line[0].san}
        if problem.is_safe:
            text = _("%(move)s is safe. The mistake in the game was another move.") % facts
        else:
            text = _("%(move)s is not safe. %(good)s is.") % facts
        url = f"{game.get_absolute_url()}?ply={self.exercise.ply}" if game else None
        return Solution(text, line, f"better:{good}", url, takeaway_of(self.exercise))

    def _mark_safe(self) -> Mark:
        said = _("%(move)s is safe") % {"move": self.candidate.san}
        if self.problem.is_safe:
            return Mark(Grade.GOOD, _("Right: no reply wins anything."), said)
        line = steps(self.problem.fen, self.problem.options[self.candidate.uci].line)
        return Mark(Grade.WRONG, _("It is not safe.") + " " + self.problem.why, said, line)

    def _mark_reply(self, move: str) -> Mark:
        reply = self.problem.replies[move]
        line = steps(self.problem.fen, [self.candidate.uci, *reply.line])
        facts = {"move": self.candidate.san, "reply": line[1].san}
        said = _("%(move)s fails to %(reply)s") % facts
        if reply.grade == Grade.GOOD:
            return Mark(Grade.GOOD, _("Right: %(reply)s shows it.") % facts, said)
        if reply.grade == Grade.CLOSE:
            return Mark(
                Grade.CLOSE, _("%(reply)s is a nuisance, but there is worse. Try again.") % facts, said
            )
        lead = _("It is safe.") if self.problem.is_safe else _("It is not safe, but for another reason.")
        return Mark(Grade.WRONG, f"{lead} {self._why_harmless(reply.line)}", said, line[: SHOWN + 1])

    def _why_harmless(self, line: Sequence[str]) -> str:
        board, moves = board_after(self.candidate.fen), [chess.Move.from_uci(move) for move in line]
        facts = {"reply": notation(board, moves[0])}
        if len(moves) == 1:
            return _("%(reply)s is not the danger.") % facts
        board_then = board_after(self.candidate.fen, line[:1])
        facts["answer"] = notation(board_then, moves[1])
        if (gain := material_gain(board, moves, not board.turn, 1)) and gain.plies <= SHOWN:
            return _("You would meet %(reply)s with %(answer)s, which %(gain)s.") % {
                **facts,
                "gain": winning(gain),
            }
        return _("You would meet %(reply)s with %(answer)s.") % facts

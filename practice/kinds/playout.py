"""Play on against the engine: keep the win, hold the position, promote or give mate."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Goal, Grade, Kind
from practice.kinds.kind import (
    Answer,
    GoesOn,
    Mark,
    NeedsTheEngine,
    Question,
)
from practice.kinds.move import FindAMove
from practice.models import AnswerUnderWay

KEEPING_MOVES = 12
GOAL_MOVES = 30
"""The moves allowed for giving mate, or for making a queen."""
WINNING, STILL_WINNING, STILL_HOLDING = 75, 62, 28
"""Win chances: from which a play-out is to be won, and the least that keeps each goal alive."""


class PlayOut(FindAMove):
    key = Kind.PLAYOUT
    allowance = 150

    @property
    def moves_allowed(self) -> int:
        return KEEPING_MOVES if self.problem.goal == Goal.KEEP else GOAL_MOVES

    @property
    def is_for_a_win(self) -> bool:
        return self.problem.best.chance >= WINNING

    def prompt(self) -> str:
        if self.problem.goal == Goal.MATE:
            task = _("Give mate within %(moves)d moves.")
        elif self.problem.goal == Goal.PROMOTE:
            task = _("Promote a pawn safely, or give mate, within %(moves)d moves.")
        elif self.is_for_a_win:
            task = _("You are winning. Give mate, or keep the win for %(moves)d moves.")
        else:
            task = _("Hold this position for %(moves)d moves.")
        return " ".join(filter(None, (self.problem.script.question, task % {"moves": self.moves_allowed})))

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), moves=self.moves_allowed)

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark | GoesOn | NeedsTheEngine:
        if answer.move is None:
            return self.give_up(answer)
        if answer.verdict is None:
            return NeedsTheEngine()
        why = answer.verdict["explanation"] if answer.verdict["mistake"] else ""
        ending = self._ending(answer.moves, answer.verdict["win_after"], answer.verdict["result"], why)
        return Mark(*ending, self.written(*answer.moves)) if ending else GoesOn()

    def name_the_answer(self) -> str:
        return _("A good start is %(move)s.") % {"move": self.written(self.problem.accepted[0])}

    def _ending(
        self, moves: Sequence[str], chance: float, result: str | None, why: str
    ) -> tuple[Grade, str] | None:
        """A play-out's grade and words, or None while it goes on.

        `chance` is the player's after the last move.
        """
        goal, winning = self.problem.goal, self.is_for_a_win
        if result == ("1-0" if self.board.turn else "0-1"):
            return Grade.GOOD, _("Checkmate. Well played.")
        if result == "1/2-1/2":
            return Grade.WRONG if winning else Grade.GOOD, _("The game is drawn.")
        if result or chance < (STILL_WINNING if winning else STILL_HOLDING):
            slipped = _("The win has slipped away.") if winning else _("The position has slipped.")
            return Grade.WRONG, f"{slipped} {why}".strip()
        if goal == Goal.PROMOTE and chess.Move.from_uci(moves[-1]).promotion:
            return Grade.GOOD, _("The pawn is through, and you are winning.")
        if (len(moves) + 1) // 2 < self.moves_allowed:
            return None
        if goal == Goal.KEEP:
            return Grade.GOOD, _("You are still winning.") if winning else _("You have held the position.")
        return Grade.WRONG, _("You are still winning, but your %(count)d moves are up.") % {
            "count": GOAL_MOVES
        }

"""Use a unit's idea, and play on to its point. Every move at every turn was scored beforehand."""

from collections.abc import Sequence

import chess
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.drills.point import is_mate
from engine.drills.problem import Grade, Kind, Option
from engine.material import after
from games.notation import steps
from practice.course.themes import THEMES
from practice.course.words import own_move, stalemated, their_move, way_out, what_is_lost, what_is_won
from practice.kinds.kind import Mark, Onward, Solution
from practice.kinds.taught import TaughtKind

WINNING, LOSING = 70, 30
"""Win chances."""


class SolveIt(TaughtKind):
    key = Kind.SOLVE
    allowance = 45

    @property
    def line(self) -> tuple[str, ...]:
        return self.problem.script.lines[0]

    def usual_prompt(self) -> str:
        theme, moves = THEMES[self.problem.task], (len(self.line) + 1) // 2
        if theme.is_ending:
            return f"{theme.use} " + (
                _("You can win.") if self.problem.best.chance >= WINNING else _("You can draw.")
            )
        if not is_mate(self.problem.fen, self.line):
            return theme.use
        length = ngettext("It is mate in %(count)d move.", "It is mate in %(count)d moves.", moves)
        return f"{theme.use} " + length % {"count": moves}

    def board_after(self, played: Sequence[str]) -> chess.Board:
        if len(played) % 2 or tuple(played) != self.line[: len(played)]:
            raise ValueError("Those moves are not the start of the answer.")
        return super().board_after(played)

    def option(self, moves: Sequence[str]) -> Option:
        return (self.problem.later if moves[1:] else self.problem.options)[" ".join(moves)]

    def judge(self, given: str, played: Sequence[str]) -> Mark | Onward:
        moves, board = (*played, given), self.board_after(played)
        option, written = self.option(moves), self.written(moves)
        line = [chess.Move.from_uci(move) for move in option.line]
        if option.grade == Grade.CLOSE:
            return Mark(Grade.CLOSE, _("Not bad, but there is an even better move. Try again."), written)
        if option.grade == Grade.WRONG:
            text, plies = self.why_not(board, line, option)
            return Mark(Grade.WRONG, text, written, steps(board.fen(), option.line[:plies]))
        if moves == self.line[: len(moves)] and len(moves) < len(self.line):
            then = self.board_after(self.line[: len(moves) + 1])
            reply = self.steps_of(self.line[: len(moves) + 1])[-1]
            text = _("Good!") + " " + their_move(after(board, line[0]), then.peek()) + " " + _("Go on.")
            return Onward(text, reply, fen=then.fen(), legal=self.steps_on(then))
        return Mark(Grade.GOOD, self.praise([*map(chess.Move.from_uci, played), *line], len(moves)), written)

    def praise(self, line: Sequence[chess.Move], plies: int) -> str:
        """`line` is the answer, of so many `plies`, and best play after it."""
        if after(self.board, *line[:plies]).is_checkmate():
            return _("Checkmate! Well done.")
        if self.problem.best.chance < WINNING:
            return _("Yes! That holds the draw.")
        is_ours = tuple(move.uci() for move in line[:plies]) == self.line
        won = what_is_won(self.board, line) or _("You are winning now.")
        return f"{_('Yes!') if is_ours else _('That works too!')} {won}"

    def why_not(self, board: chess.Board, line: Sequence[chess.Move], option: Option) -> tuple[str, int]:
        """The words for a wrong move, and how many plies of its line show it."""
        then = after(board, line[0])
        if then.is_stalemate():
            return stalemated(), 1
        if loss := what_is_lost(board, line):
            return loss
        if then.is_check() and is_mate(self.problem.fen, self.line):
            return _("That is only check.") + " " + way_out(then)[0], 1
        if option.chance <= LOSING:
            outcome = _("Now you are losing.")
        elif THEMES[self.problem.task].is_ending:
            outcome = (
                _("The win has gone.")
                if self.problem.best.chance >= WINNING
                else _("Now it is hard to hold.")
            )
        else:
            outcome = self.nothing_gained()
        return " ".join([*(their_move(then, reply) for reply in line[1:2]), outcome]), 2

    def nothing_gained(self) -> str:
        return _("Your chance has gone.")

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        moves = [chess.Move.from_uci(move) for move in (*self.line, *self.option(self.line).line[1:])]
        text = f"{own_move(self.board, moves[0])} {what_is_won(self.board, moves)}".strip()
        return Solution(text, self.steps_of(self.line), f"better:{self.line[0]}")

"""Play one's own moves in a line of the repertoire, from the first move."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Grade, Kind, Problem, Script
from engine.wording import notation
from games.editing import shared_plies
from games.notation import steps
from openings.naming import name_of
from openings.position_keys import positions_after
from practice.kinds.kind import (
    Answer,
    ExerciseKind,
    Mark,
    Question,
    Solution,
)
from practice.models import AnswerUnderWay


def line_problem(line: Sequence[str]) -> Problem:
    """The problem of a line, which ends with a move of the player's."""
    return Problem(Kind.LINE, chess.STARTING_FEN, {}, script=Script(lines=(tuple(line),)))


class RepertoireLine(ExerciseKind):
    key = Kind.LINE
    allowance = 30

    @property
    def line(self) -> tuple[str, ...]:
        return self.problem.script.lines[0]

    @property
    def white(self) -> bool:
        return len(self.line) % 2 == 1

    def prompt(self) -> str:
        return _("Play your moves with White") if self.white else _("Play your moves with Black")

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), white=self.white)

    def answer_of(self, own_moves: Sequence[str]) -> Answer:
        """The answer of a player who gave only their own moves, which end at their first miss."""
        expected = self.line[not self.white :: 2]
        known = shared_plies(expected, tuple(own_moves))
        if tuple(own_moves) == expected:
            return Answer(self.line[-1], self.line[:-1])
        return Answer(None, self.line[: min(2 * known + (not self.white), len(self.line) - 1)])

    def mark(self, answer: Answer, so_far: AnswerUnderWay) -> Mark:
        written = notation(self.board, *map(chess.Move.from_uci, answer.moves)) or _("no answer")
        if tuple(answer.moves) == self.line:
            return Mark(Grade.GOOD, _("You know this line."), written)
        return Mark(Grade.WRONG, _("That is the whole line."), written)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        named = name_of(positions_after(self.line))
        return Solution(named.name if named else "", steps(self.problem.fen, self.line))

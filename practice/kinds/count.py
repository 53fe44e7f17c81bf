"""Count an exchange: say whether a capture wins points, loses them, or comes out even."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Kind
from engine.material import VALUE, captured, exchange_gain, value_at
from practice.kinds.choosing import ChoosingKind
from practice.kinds.hinting import THE_IDEA, THE_PIECE
from practice.kinds.kind import Hint, Question, Solution
from practice.models import AnswerUnderWay


class CountTheExchange(ChoosingKind):
    key = Kind.COUNT

    def usual_prompt(self) -> str:
        return _("You take along the arrow. What happens to your points, when all the taking is over?")

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), candidate=self.steps_of([self.problem.candidate or ""])[0])

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        if step == THE_IDEA:
            return super().hint(step, (), so_far)
        board, square = self.board, chess.Move.from_uci(self.problem.candidate or "").to_square
        sides = {"engine": board.turn, "played": not board.turn}
        arrows = (
            f"{brush}:{chess.Move(one, square)}"
            for brush, side in sides.items()
            for one in board.attackers(side, square)
        )
        return Hint(
            THE_PIECE,
            _("These can join in. Each side takes with its cheapest first."),
            arrows=" ".join(arrows),
        )

    def labels(self) -> dict[str, str]:
        return {"win": _("I gain"), "even": _("It is even"), "lose": _("I lose")}

    def right_choice(self) -> str:
        gain = exchange_gain(self.board, chess.Move.from_uci(self.problem.candidate or ""))
        return "win" if gain > 0 else "lose" if gain < 0 else "even"

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        board, points = self.board, {chess.WHITE: 0, chess.BLACK: 0}
        move: chess.Move | None = chess.Move.from_uci(self.problem.candidate or "")
        while move:
            points[board.turn] += VALUE[captured(board, move) or chess.PAWN]
            board.push(move)
            move = _recapture(board, move.to_square)
        facts = {"won": points[self.board.turn], "lost": points[not self.board.turn]}
        line = self.steps_of([one.uci() for one in board.move_stack])
        verdicts = {"win": _("So you gain."), "even": _("So it is even."), "lose": _("So you lose points.")}
        return Solution(
            _("You get %(won)d and give %(lost)d.") % facts + f" {verdicts[self.right_choice()]}", line
        )


def _recapture(board: chess.Board, square: chess.Square) -> chess.Move | None:
    """The cheapest piece's capture there, unless making it would lose."""
    captures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[square])
    cheapest = min(captures, key=lambda move: value_at(board, move.from_square), default=None)
    return cheapest if cheapest and exchange_gain(board, cheapest) >= 0 else None

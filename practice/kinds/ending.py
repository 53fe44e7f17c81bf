"""Say whether it is checkmate, stalemate or neither. It is seen from the side that has just moved."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Kind
from engine.wording import piece_name
from practice.course.words import way_out
from practice.kinds.choosing import ChoosingKind
from practice.kinds.hinting import THE_IDEA, THE_PIECE
from practice.kinds.kind import Hint, Question, Solution
from practice.models import AnswerUnderWay


class MateOrStalemate(ChoosingKind):
    key = Kind.ENDING

    def usual_prompt(self) -> str:
        if self.board.turn:
            return _("It is White's turn. Is it checkmate, stalemate or neither?")
        return _("It is Black's turn. Is it checkmate, stalemate or neither?")

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), white=not self.board.turn)

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        if step == THE_IDEA:
            return super().hint(step, (), so_far)
        text = _("Is this king attacked? Can he move? Can anything else of his colour move?")
        return Hint(THE_PIECE, text, chess.square_name(self.board.king(self.board.turn) or 0))

    def labels(self) -> dict[str, str]:
        return {"mate": _("Checkmate"), "stalemate": _("Stalemate"), "neither": _("Neither")}

    def right_choice(self) -> str:
        board = self.board
        return "mate" if board.is_checkmate() else "stalemate" if board.is_stalemate() else "neither"

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        board = self.board
        if board.is_checkmate():
            checks = (chess.Move(one, board.king(board.turn) or 0) for one in board.checkers())
            text = _("The king is in check, with no way out. It is checkmate.")
            return Solution(text, [], " ".join(f"played:{check}" for check in checks))
        if board.is_stalemate():
            return Solution(_("There is no move, but the king is not in check. It is stalemate."), [])
        if board.is_check():
            text, move = way_out(board)
        else:
            move = next(iter(board.legal_moves))
            text = _("The %(piece)s can still move.") % {"piece": piece_name(board, move.from_square)}
        return Solution(f"{text} " + _("So the game goes on."), [], f"better:{move}")

"""Do what is asked in one move, such as give check or castle. A move that a check forbids can be tried."""

from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar

import chess
from django.utils.translation import gettext as _

from engine.drills.problem import Grade, Kind
from engine.material import after
from engine.wording import piece_on
from practice.course.aims import AIMS, Aim, punishment, tries
from practice.course.words import own_move, stalemated, their_move, way_out
from practice.kinds.kind import Mark, Question, Solution
from practice.kinds.taught import TaughtKind
from practice.models import AnswerUnderWay


class MeetTheAim(TaughtKind):
    key = Kind.AIM
    aims: ClassVar[dict[str, Aim]] = AIMS

    @property
    def aim(self) -> Aim:
        return self.aims[self.problem.task]

    def usual_prompt(self) -> str:
        return self.aim.ask

    def ask(self, so_far: AnswerUnderWay) -> Question:
        """En passant depends on the last move, so that is shown."""
        question, skipped = super().ask(so_far), self.board.ep_square
        if skipped is None:
            return question
        ahead = 8 if self.board.turn else -8
        return replace(question, last_move=chess.Move(skipped + ahead, skipped - ahead).uci())

    def board_after(self, played: Sequence[str]) -> chess.Board:
        if played:
            raise ValueError("This exercise takes one move.")
        return self.board

    def moves_on(self, board: chess.Board) -> list[chess.Move]:
        return list(tries(board))

    def judge(self, given: str, played: Sequence[str]) -> Mark:
        board, move, written = self.board, chess.Move.from_uci(given), self.written([given])
        if given in self.problem.accepted:
            return Mark(
                Grade.GOOD, (AIMS["mate"] if after(board, move).is_checkmate() else self.aim).done, written
            )
        if not board.is_legal(move):
            text, danger = _forbidden(board, move)
            return Mark(Grade.WRONG, text, written, arrows=f"played:{danger.uci()}")
        then = after(board, move)
        if then.is_stalemate():
            return Mark(Grade.WRONG, stalemated(), written)
        if self.problem.task == "mate" and then.is_check():
            text, escape = way_out(then)
            return Mark(
                Grade.WRONG, _("That is only check.") + f" {text}", written, arrows=f"played:{escape}"
            )
        if self.aim.safely and (reply := punishment(board, move)):
            mate = _("That is checkmate.") if after(then, reply).is_checkmate() else ""
            text = f"{their_move(then, reply)} {mate}".strip()
            return Mark(Grade.WRONG, text, written, self.steps_of([given, reply.uci()]))
        return Mark(Grade.WRONG, self.aim.missed, written)

    def next_move(self, played: Sequence[str]) -> chess.Move:
        return chess.Move.from_uci(self.problem.accepted[0])

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        first, *others = self.problem.accepted
        text = own_move(self.board, chess.Move.from_uci(first))
        if others:
            text += " " + _("Also right: %(moves)s.") % {
                "moves": ", ".join(self.written([one]) for one in others)
            }
        return Solution(text, self.steps_of([first]), f"better:{first}")


def _forbidden(board: chess.Board, move: chess.Move) -> tuple[str, chess.Move]:
    """Why the rules forbid a move, and the attack that shows it."""
    if board.is_castling(move):
        path = (move.from_square, (move.from_square + move.to_square) // 2, move.to_square)
        square = next(one for one in path if board.is_attacked_by(not board.turn, one))
        text = _("You may not castle that way. The %(piece)s attacks %(square)s.")
    else:
        square = after(board, move).king(board.turn) or 0
        board = after(board, move)
        board.turn = not board.turn
        text = _("You may not do that. The %(piece)s would attack your king.")
    attacker = board.attackers(not board.turn, square).pop()
    facts = {"piece": piece_on(board, attacker), "square": chess.square_name(square)}
    return text % facts, chess.Move(attacker, square)

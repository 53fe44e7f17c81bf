"""Reach the squares that have stars. The other side stands still, but takes whatever it is offered."""

from collections.abc import Sequence
from dataclasses import replace

import chess
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.drills.problem import Grade, Kind
from games.notation import Step, play
from practice.course.walks import Walk, moves_on
from practice.course.words import their_move
from practice.kinds.hinting import THE_MOVE, THE_PIECE
from practice.kinds.kind import Hint, Mark, Onward, Question, Solution
from practice.kinds.taught import TaughtKind
from practice.models import AnswerUnderWay

SPARE_MOVES = 2
"""The moves that are allowed beyond the shortest way."""


class ReachTheSquares(TaughtKind):
    key = Kind.REACH

    @property
    def fewest(self) -> int:
        return len(self.problem.script.lines[0])

    def walk(self, moves: Sequence[str] = ()) -> Walk:
        return Walk.of(self.problem.fen, self.problem.squares).along(moves)

    def usual_prompt(self) -> str:
        task = ngettext("Get to the star.", "Collect all the stars.", len(self.problem.squares))
        is_watched = self.board.occupied_co[not self.board.turn]
        return f"{task} " + _("Do not get taken!") if is_watched else task

    def stars(self, walk: Walk) -> str:
        return " ".join(map(chess.square_name, sorted(walk.left)))

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), stars=self.stars(self.walk()), moves=self.fewest + SPARE_MOVES)

    def board_after(self, played: Sequence[str]) -> chess.Board:
        if (walk := self.walk(played)).capture or not walk.left or len(played) >= self.fewest + SPARE_MOVES:
            raise ValueError("The walk has ended before that.")
        return walk.board

    def moves_on(self, board: chess.Board) -> list[chess.Move]:
        return moves_on(board)

    def judge(self, given: str, played: Sequence[str]) -> Mark | Onward:
        walk, written = self.walk(moves := [*played, given]), self.written(moves)
        if capture := walk.capture:
            return self._taken(walk, capture, moves)
        if not walk.left:
            shorter = ngettext(
                "You did it! Can you see a way in just %(count)d move?",
                "You did it! Can you see a way in just %(count)d moves?",
                self.fewest,
            ) % {"count": self.fewest}
            best = _("You did it, by the shortest way!")
            return Mark(Grade.GOOD, shorter if len(moves) > self.fewest else best, written)
        if len(moves) >= self.fewest + SPARE_MOVES:
            return Mark(Grade.WRONG, _("Your moves are used up. There is a shorter way."), written)
        by_pawn = self.walk(played).board.piece_type_at(chess.parse_square(given[:2])) == chess.PAWN
        if (by_pawn and walk.shortest() is None) or not self.moves_on(walk.board):
            return Mark(Grade.WRONG, _("You cannot get there now. A pawn never goes back."), written)
        return Onward(fen=walk.board.fen(), legal=self.steps_on(walk.board), stars=self.stars(walk))

    def hint(self, step: int, played: Sequence[str], so_far: AnswerUnderWay) -> Hint:
        """Where only one piece can move, naming it would be no help."""
        is_alone = len({move.from_square for move in self.moves_on(self.board_after(played))}) == 1
        return super().hint(THE_MOVE if step == THE_PIECE and is_alone else step, played, so_far)

    def next_move(self, played: Sequence[str]) -> chess.Move | None:
        return super().next_move(played) or next(iter(self.walk(played).shortest() or ()), None)

    def explain(self, reached: Sequence[str] = ()) -> Solution:
        way = self.problem.script.lines[0]
        text = _("One way is %(squares)s.") % {"squares": ", ".join(move[2:4] for move in way)}
        return Solution(text, self.steps_of(way), " ".join(f"better:{move}" for move in way))

    def steps_of(self, moves: Sequence[str]) -> list[Step]:
        board, made = self.board, []
        for move in moves:
            made.append(play(board, chess.Move.from_uci(move)))
            board.turn, board.ep_square = not board.turn, None
        return made

    def _taken(self, walk: Walk, capture: chess.Move, moves: Sequence[str]) -> Mark:
        board = walk.board.copy()
        board.turn = not board.turn
        if board.piece_type_at(capture.to_square) == chess.KING:
            text = _("A king may never step where he could be taken.")
            return Mark(Grade.WRONG, text, self.written(moves), arrows=f"played:{capture.uci()}")
        text = their_move(board, capture)
        return Mark(Grade.WRONG, text, self.written(moves), [self.steps_of(moves)[-1], play(board, capture)])

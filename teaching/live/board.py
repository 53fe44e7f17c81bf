"""The board that everyone in a live lesson sees."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import chess
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.fen import is_diagram
from games.notation import board_after, steps
from games.pgn.tree import words_of
from schemas.stored import from_plain
from teaching.lessons.chapter_tree import node_after, task_of, tree_of
from teaching.models import Chapter, LiveLesson


@dataclass(frozen=True)
class LiveBoard:
    start: str
    fen: str
    question: str
    flipped: bool
    moves: list[str] = field(default_factory=list)
    """From the start, in UCI."""
    label: str = ""
    """The last of them, as people write it."""
    check: str | None = None
    shapes: list[dict[str, str]] = field(default_factory=list)
    """The coach's arrows and circles."""
    comment: str = ""
    """The lesson's comment on this move. Followers get it only once it is revealed."""
    revealed: bool = False

    @property
    def white_to_move(self) -> bool:
        return chess.Board(self.fen).turn


def board_of(live: LiveLesson) -> LiveBoard:
    return from_plain(live.board, LiveBoard)


def opening_board(chapter: Chapter) -> LiveBoard:
    task = task_of(chapter.pgn)
    start = task.node.game().board().fen()
    board = LiveBoard(start, start, task.question, flipped=not task.white)
    return moved_to(board, [move.uci() for move in task.node.board().move_stack], None)


def moved_to(board: LiveBoard, moves: Sequence[str], chapter: Chapter | None) -> LiveBoard:
    try:
        position = board_after(board.start, moves, teaching=True)
    except ValueError as error:
        raise Refused(str(error)) from None
    moves = [move.uci() for move in position.move_stack]
    king = position.king(position.turn) if position.is_check() else None
    node = node_after(tree_of(chapter.pgn), moves) if chapter and moves else None
    return replace(
        board,
        moves=moves,
        fen=position.fen(),
        question=_question(position, chapter) if chapter else board.question,
        label=steps(board.start, moves)[-1].label if moves else "",
        check=None if king is None else chess.square_name(king),
        shapes=[],
        comment=words_of(node) if node else "",
        revealed=False,
    )


def _question(position: chess.Board, chapter: Chapter) -> str:
    """The chapter's own is about one position, and would mislead at any other of a real game."""
    task = task_of(chapter.pgn)
    if position.fen() == task.fen or is_diagram(position):
        return task.question
    if position.is_game_over():
        return position.result()
    return _("White to move.") if position.turn else _("Black to move.")

"""The words of a hint, in three steps: the idea, the piece, the move."""

from collections.abc import Sequence

import chess
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coaching.reviews.tagging import TOPICS
from engine.drills.point import WINNING_SOMETHING, is_mate
from engine.material import SERIOUS, material_gain
from engine.reasons.patterns import PATTERNS
from engine.wording import notation
from practice.kinds.kind import Hint
from practice.models import Exercise
from translations.terms import term

THE_IDEA, THE_PIECE, THE_MOVE = 1, 2, 3


def hint_for(exercise: Exercise, board: chess.Board, line: Sequence[str], step: int) -> Hint:
    """`line` is the rest of the answer, from `board`."""
    move = chess.Move.from_uci(line[0])
    if step == THE_IDEA:
        return Hint(step, _idea(exercise, board, line))
    if step == THE_PIECE:
        square = chess.square_name(move.from_square)
        piece = term(chess.piece_name(board.piece_type_at(move.from_square) or chess.PAWN))
        return Hint(
            step, _("Move your %(piece)s on %(square)s.") % {"piece": piece, "square": square}, square
        )
    return Hint(step, _("Play %(move)s.") % {"move": notation(board, move)}, arrows=f"better:{line[0]}")


def _idea(exercise: Exercise, board: chess.Board, line: Sequence[str]) -> str:
    problem, moves = exercise.problem, (len(line) + 1) // 2
    if is_mate(board.fen(), line):
        return ngettext(
            "There is a mate in %(count)d.", "There is a mate in %(count)d. Look at every check.", moves
        ) % {"count": moves}
    if problem.quiet:
        return _("Nothing is threatened, and nothing can be won. Improve a piece.")
    whole = line if board.move_stack else problem.options[line[0]].line
    gain = material_gain(board, [chess.Move.from_uci(move) for move in whole], board.turn, SERIOUS)
    if gain and gain.taken and gain.plies <= len(line) + 1 and problem.best.chance >= WINNING_SOMETHING:
        piece = term(chess.piece_name(gain.taken[0]))
        return _("You can win a %(piece)s. Look at checks, captures and double attacks.") % {"piece": piece}
    if problem.threats:
        return _("Meet the threat: move what is attacked, guard it, block the line or take the attacker.")
    if pattern := PATTERNS.get(exercise.pattern):
        return pattern.look_for
    if topic := TOPICS.get(exercise.habit):
        return topic.advice
    return _("Ask what your opponent wants to do next, and which of your pieces is doing least.")

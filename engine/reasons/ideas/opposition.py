"""In a pawn ending the opponent takes the opposition, and the player's king has to give way."""

from collections.abc import Iterator

import chess

from engine.material import after
from engine.phrases import template
from engine.reasons.attacks import king_of
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import has_opposition, piece_count
from translations import gettext_noop

KEY = "opposition"
TAKEN = template(
    "opposition.taken",
    gettext_noop("{played} gave your opponent the opposition: after {line} your king has to give way."),
)
DECLINED = template(
    "opposition.declined",
    gettext_noop("{played} passed up the opposition, and your opponent makes headway with {line}."),
)


def find(line: Continuation) -> Iterator[Reason]:
    if piece_count(line.before) or not line.moves:
        return
    steps = line.before.generate_legal_moves(line.before.kings)
    if not has_opposition(line.boards[0]) and any(has_opposition(after(line.before, one)) for one in steps):
        kings = tuple(king_of(line.before, side) for side in (line.player, line.attacker))
        yield Reason(KEY, 1.7, DECLINED(played=line.played, line=line.up_to(2)), 3, kings)
    for step, square in line.arrivals(chess.KING, latest=2):
        board = line.boards[step + 1]
        king = king_of(board, line.player)
        if has_opposition(board) and any(move.from_square == king for move in line.moves[step + 1 :: 2]):
            words = TAKEN(played=line.played, line=line.up_to(step))
            yield Reason(KEY, 2.5 if step == 0 else 1.2, words, step + 1, (square, king))
            return

"""In an ending, the rook goes back to defend."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import is_simple_ending, rank_of
from translations import gettext_noop

KEY = "passive_rook"
RETREATS = template(
    "passive_rook.retreats",
    gettext_noop(
        "{played} made your rook passive on {square}, and after {line} your opponent has a free hand."
    ),
)


def find(line: Continuation) -> Iterator[Reason]:
    square = line.move.to_square
    if line.moved != chess.ROOK or not is_simple_ending(line.before) or line.before.is_capture(line.move):
        return
    rank = rank_of(square, line.player)
    back = rank <= 2 and rank < rank_of(line.move.from_square, line.player)
    if back and line.moves and not line.boards[0].is_check() and not line.settled(0):
        words = RETREATS(played=line.played, square=chess.square_name(square), line=line.up_to(0))
        yield Reason(KEY, 0.7, words, 1, (square,))

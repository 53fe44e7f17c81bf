"""Pieces come off, and the ending that is left is bad."""

from collections.abc import Iterator

import chess

from engine.material import material_gain
from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import piece_count
from translations import gettext_noop

KEY = "simplification"
PAWN_ENDING = template(
    "simplification.pawn_ending",
    gettext_noop("{played} let the last pieces come off, and the pawn ending after {line} is bad for you."),
)
QUEENS_OFF = template(
    "simplification.queens_off",
    gettext_noop("{played} let the queens come off, and the position after {line} is bad for you."),
)
TRADED_QUEENS = template(
    "simplification.traded_queens",
    gettext_noop("{played} traded queens, and the position after {line} is bad for you."),
)
TRADED_DOWN = template(
    "simplification.traded_down",
    gettext_noop("{played} traded the last pieces, and the pawn ending after {line} is bad for you."),
)


def find(line: Continuation) -> Iterator[Reason]:
    for plies in sorted({line.settled(count) for count in range(4)} - {0}):
        board = line.boards[plies]
        if material_gain(line.before, (line.move, *line.moves[:plies]), line.attacker, 2):
            return
        square = (line.moves[plies - 1].to_square,)
        facts = {"played": line.played, "line": line.up_to(plies - 1)}
        if piece_count(line.before) > 1 and not piece_count(board):
            words = TRADED_DOWN if line.before.is_capture(line.move) else PAWN_ENDING
            yield Reason(KEY, 2.6, words(**facts), plies, square)
            return
        if all(line.before.pieces_mask(chess.QUEEN, side) for side in chess.COLORS) and not board.queens:
            words = (
                TRADED_QUEENS if line.before.piece_type_at(line.move.to_square) == chess.QUEEN else QUEENS_OFF
            )
            yield Reason(KEY, 0.75 - plies / 12, words(**facts), plies, square)
            return

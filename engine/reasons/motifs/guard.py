"""A guard is captured, and what it guarded falls."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.safety import is_unguarded


def captured_defenders(line: Combination) -> Iterator[Motif]:
    for step in line.steps[1:]:
        removal, answer, blow = line.moves[step - 2 : step + 1]
        first, board, square = line.boards[step - 2], line.boards[step], blow.to_square
        guard = removal.to_square
        checks = first.is_check() or line.boards[step - 1].is_check()
        if checks or guard in (square, blow.from_square) or square not in first.attacks(guard):
            continue
        loose = (
            board.piece_at(square) is not None
            and board.piece_type_at(blow.from_square) != chess.KING
            and value_at(board, square) <= value_at(board, blow.from_square)
            and answer.to_square != square
            and is_unguarded(board, square)
        )
        if loose or line.boards[step + 1].is_checkmate():
            yield Motif("capturingDefender", step - 2, guard, (guard, square))

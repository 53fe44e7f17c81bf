"""A defender is drawn away from its job, or onto a bad square."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.reasons.motifs.combination import Combination, Motif


def deflections(line: Combination) -> Iterator[Motif]:
    """A guard is made to take or to answer a check, and what it guarded falls."""
    for step in line.steps[1:]:
        bait, answer, blow = line.moves[step - 2 : step + 1]
        before, board, square = line.boards[step - 1], line.boards[step], blow.to_square
        if not (board.piece_at(square) or blow.promotion) or square in (bait.to_square, answer.to_square):
            continue
        if value_at(board, square) > value_at(line.boards[step + 1], square):
            continue
        forced = answer.to_square == bait.to_square or before.is_check()
        traded = value_at(line.boards[step - 2], bait.to_square) >= value_at(board, answer.to_square)
        duties = before.attacks(answer.from_square)
        held_the_pawn = blow.promotion and blow.from_square in duties and not board.piece_at(square)
        if (
            forced
            and not traded
            and (square in duties or held_the_pawn)
            and square not in board.attacks(answer.to_square)
        ):
            yield Motif("deflection", step - 2, bait.to_square, (answer.from_square, square))


def attractions(line: Combination) -> Iterator[Motif]:
    """A king, queen or rook is made to take on a square where it is then attacked."""
    for step in line.steps[1:]:
        bait, answer, blow = line.moves[step - 2 : step + 1]
        square, board = bait.to_square, line.boards[step + 1]
        if answer.to_square != square or square not in board.attacks(blow.to_square):
            continue
        lured = board.piece_type_at(square)
        taken_there = any(move.to_square == square for move in line.moves[step + 2 : step + 3])
        if lured == chess.KING or (lured in (chess.QUEEN, chess.ROOK) and taken_there):
            yield Motif("attraction", step - 2, square, (answer.from_square,))

"""A big piece must step aside, and the one behind it falls."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.safety import is_in_danger


def skewers(line: Combination) -> Iterator[Motif]:
    for step in line.steps[1:]:
        board, flight, capture = line.boards[step], line.moves[step - 1], line.moves[step]
        front, back = flight.from_square, capture.to_square
        if not board.piece_at(back) or flight.to_square == back or line.boards[step + 1].is_checkmate():
            continue
        opened = chess.between(capture.from_square, back) & chess.BB_SQUARES[front]
        if opened and value_at(board, flight.to_square) > value_at(board, back) and is_in_danger(board, back):
            yield Motif("skewer", step - 2, capture.from_square, (front, back))

"""One piece moves out of another's way."""

from collections.abc import Iterator

import chess

from engine.reasons.attacks import king_of
from engine.reasons.motifs.combination import Combination, Motif


def discoveries(line: Combination) -> Iterator[Motif]:
    for step in line.steps:
        move, board = line.moves[step], line.boards[step + 1]
        if line.boards[step].is_castling(move):
            continue
        king = board.king(board.turn)
        if king is not None and board.is_check() and move.to_square not in board.checkers():
            yield Motif("discoveredAttack", step, chess.lsb(board.checkers_mask()), (king,))
        elif step + 2 < len(line.moves):
            reply, capture = line.moves[step + 1], line.moves[step + 2]
            uncovered = (
                chess.between(capture.from_square, capture.to_square) & chess.BB_SQUARES[move.from_square]
            )
            stood_there = (
                board.color_at(capture.to_square) == board.turn and reply.to_square != capture.to_square
            )
            still_there = line.boards[step + 2].piece_at(capture.to_square)
            if uncovered and stood_there and still_there and capture.from_square != move.to_square:
                yield Motif("discoveredAttack", step, capture.from_square, (capture.to_square,))


def double_checks(line: Combination) -> Iterator[Motif]:
    for step in line.steps:
        board = line.boards[step + 1]
        if len(board.checkers()) > 1:
            uncovered = board.checkers_mask() & ~chess.BB_SQUARES[line.moves[step].to_square]
            yield Motif("doubleCheck", step, chess.lsb(uncovered), (king_of(board, board.turn),))

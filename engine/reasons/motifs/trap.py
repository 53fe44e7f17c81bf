"""An attacked piece has nowhere to go."""

from collections.abc import Iterator

import chess

from engine.material import after, value_at
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.safety import is_in_danger


def traps(line: Combination) -> Iterator[Motif]:
    for step in line.steps[1:]:
        board, reply, capture = line.boards[step - 1], line.moves[step - 1], line.moves[step]
        if not line.boards[step].piece_at(capture.to_square):
            continue
        square = reply.from_square if reply.to_square == capture.to_square else capture.to_square
        if is_trapped(board, square):
            hunter = min(board.attackers(line.attacker, square), key=lambda one: value_at(board, one))
            yield Motif("trappedPiece", step - 2, hunter, (square,))


def is_trapped(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece of the side to move is in danger where it stands and wherever it can go."""
    if board.piece_type_at(square) in (chess.PAWN, chess.KING, None):
        return False
    if board.is_check() or board.is_pinned(board.turn, square) or not is_in_danger(board, square):
        return False
    return all(
        value_at(board, move.to_square) < value_at(board, square)
        and is_in_danger(after(board, move), move.to_square)
        for move in board.generate_legal_moves(chess.BB_SQUARES[square])
    )

"""The defence of a lone king. It needs no engine, and always gives the same reply."""

import chess

from engine.drills.point import mates_in_one
from engine.material import after


def defence(board: chess.Board) -> chess.Move:
    """Take a piece if one is loose. Otherwise avoid mate, keep to the centre, and stay near a loose piece."""

    def merit(move: chess.Move) -> tuple[object, ...]:
        file, rank = chess.square_file(move.to_square), chess.square_rank(move.to_square)
        off_centre = sorted((abs(2 * file - 7), abs(2 * rank - 7)), reverse=True)
        pieces = chess.scan_forward(board.occupied_co[not board.turn] & ~board.kings)
        nearest = min((chess.square_distance(move.to_square, one) for one in pieces), default=0)
        mated = bool(mates_in_one(after(board, move)))
        return not board.is_capture(move), mated, off_centre, nearest, file, rank if board.turn else -rank

    return min(board.legal_moves, key=merit)

"""The first reply takes a piece that nothing guards."""

import chess

from engine.material import VALUE, captured, value_at
from engine.reasons.motifs.combination import Combination
from engine.reasons.motifs.safety import is_unguarded


def takes_hanging_piece(before: chess.Board, mistake: chess.Move, line: Combination) -> bool:
    board, square = line.boards[0], line.moves[0].to_square
    if board.piece_type_at(square) in (chess.PAWN, None) or not is_unguarded(board, square):
        return False
    if square == mistake.to_square and value_at(before, square) >= value_at(board, square):
        return False  # Only the second half of a trade.
    if len(line.moves) < 3:
        return True
    given, taken = (captured(line.boards[step], line.moves[step]) for step in (1, 2))
    return (VALUE[given] if given else 0) <= (VALUE[taken] if taken else 0)

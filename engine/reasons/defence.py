"""Where the engine's defence is a computer's, and what a person would play instead."""

from collections.abc import Sequence

import chess

from engine.material import SERIOUS, after, exchange_gain, value_at
from engine.reasons.attacks import en_prise, gain_on, is_sacrifice, mate_threat
from engine.reasons.motifs.combination import Combination
from engine.reasons.natural_play import likeliest_moves
from engine.reasons.structure import rank_of
from engine.remembering import by_position
from engine.uci.protocol import EngineLine
from engine.uci.stockfish import Stockfish

LATEST_STEP = 5


def first_gift(board: chess.Board, moves: Sequence[chess.Move]) -> int | None:
    """The first step in which the defender gives up a piece that nothing plain forced them to."""
    line = Combination.of(board, moves)
    return next((step for step in range(1, len(moves), 2) if _is_gift(line.boards[step], moves[step])), None)


@by_position
def _is_gift(board: chess.Board, move: chess.Move) -> bool:
    if board.is_check() or not is_sacrifice(board, move) or gain_on(board, move.from_square):
        return False
    if sum(gain_on(board, one) >= SERIOUS for one in en_prise(board, board.turn)) > 1:
        return False  # One of two attacked pieces is lost anyway.
    stops_a_pawn = (
        board.piece_type_at(move.to_square) == chess.PAWN and rank_of(move.to_square, board.turn) <= 2
    )
    return not stops_a_pawn and not mate_threat(board)


def natural_line(
    engine: Stockfish, board: chess.Board, refutation: EngineLine, nodes: int
) -> EngineLine | None:
    """The refutation with a person's move in place of the first desperate one, if there is such a move."""
    line = Combination.of(board, refutation.moves[: LATEST_STEP + 1])
    for step in range(1, len(line.moves), 2):
        position, move = line.boards[step], line.moves[step]
        if not _is_desperate(line, step) or (natural := next(iter(likeliest_moves(position)))) == move:
            continue
        if step > 1 and natural.to_square != line.moves[step - 1].to_square:
            return None  # So far in, any other move is one guess among many.
        punishment = engine.search(after(position, natural), nodes)[0]
        return EngineLine(punishment.score, (*line.moves[:step], natural, *punishment.moves))
    return None


def _is_desperate(line: Combination, step: int) -> bool:
    """A sacrifice, or a move that passes up a piece which has just been offered."""
    board, move, offered = line.boards[step], line.moves[step], line.moves[step - 1].to_square
    takers = board.generate_legal_captures(to_mask=chess.BB_SQUARES[offered])
    declined = move.to_square != offered and any(exchange_gain(board, one) > 1 for one in takers)
    return is_sacrifice(board, move) or (declined and value_at(board, offered) > 1)

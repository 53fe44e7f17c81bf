"""What is attacked in a position, whoever is to move: loose pieces, and the king."""

from collections.abc import Iterator

import chess

from engine.material import VALUE, after, value_at
from engine.remembering import by_position


def gain_on(board: chess.Board, square: chess.Square, occupied: chess.Bitboard | None = None) -> int:
    """The pawns that the other side wins by taking the piece on a square, with every recapture that pays."""
    taker = not board.color_at(square)
    return _exchange(board, square, taker, value_at(board, square), occupied or board.occupied)


def _exchange(board: chess.Board, square: chess.Square, taker: chess.Color, prize: int, occupied: int) -> int:
    takers = [
        one
        for one in chess.scan_forward(board.attackers_mask(taker, square, occupied) & occupied)
        if board.pin_mask(taker, one) & chess.BB_SQUARES[square]
    ]
    if not takers:
        return 0
    cheapest = min(takers, key=lambda one: value_at(board, one))
    rest = occupied ^ chess.BB_SQUARES[cheapest]
    if board.piece_type_at(cheapest) == chess.KING:
        return 0 if board.attackers_mask(not taker, square, rest) & rest else prize
    return max(0, prize - _exchange(board, square, not taker, value_at(board, cheapest), rest))


def en_prise(board: chess.Board, owner: chess.Color) -> list[chess.Square]:
    """The pieces and pawns of one side that can be taken at a profit, the costliest first."""
    gains = {one: gain_on(board, one) for one in chess.scan_forward(board.occupied_co[owner] & ~board.kings)}
    return sorted((one for one in gains if gains[one]), key=lambda one: -gains[one])


def is_sacrifice(board: chess.Board, move: chess.Move) -> bool:
    """Whether a move offers more than a pawn's worth beyond what it takes."""
    result = after(board, move)
    if move.promotion or result.piece_type_at(move.to_square) in (chess.KING, None):
        return False
    return gain_on(result, move.to_square) - value_at(board, move.to_square) > VALUE[chess.PAWN]


def is_forcing(board: chess.Board, move: chess.Move) -> bool:
    return board.is_capture(move) or board.gives_check(move)


def safe_squares(board: chess.Board, square: chess.Square) -> int:
    """How many squares a piece can move to without being lost."""
    turned = board.copy(stack=False)
    turned.turn, turned.ep_square = bool(board.color_at(square)), None
    return sum(
        gain_on(after(turned, move), move.to_square) <= value_at(board, move.to_square)
        for move in turned.generate_pseudo_legal_moves(chess.BB_SQUARES[square], ~board.kings & chess.BB_ALL)
    )


@by_position
def mate_in_one(board: chess.Board) -> chess.Move | None:
    return next((move for move in _possible_checks(board) if board.gives_checkmate(move)), None)


def _possible_checks(board: chess.Board) -> Iterator[chess.Move]:
    """The legal moves that could give check: most others start and end out of the enemy king's sight."""
    king, occupied = king_of(board, not board.turn), board.occupied
    lines = (
        chess.BB_DIAG_ATTACKS[king][chess.BB_DIAG_MASKS[king] & occupied]
        | chess.BB_RANK_ATTACKS[king][chess.BB_RANK_MASKS[king] & occupied]
        | chess.BB_FILE_ATTACKS[king][chess.BB_FILE_MASKS[king] & occupied]
    )
    starts, ends = lines | board.kings, lines | chess.BB_KNIGHT_ATTACKS[king]
    for move in board.legal_moves:
        if starts >> move.from_square & 1 or ends >> move.to_square & 1 or move.to_square == board.ep_square:
            yield move


def mate_threat(board: chess.Board) -> str | None:
    """The move, in SAN, with which the side that has just moved would mate if it could move again."""
    if board.is_check():
        return None
    passed = after(board, chess.Move.null())
    mate = mate_in_one(passed)
    return passed.san(mate).rstrip("#") if mate else None


def king_of(board: chess.Board, side: chess.Color) -> chess.Square:
    return chess.lsb(board.kings & board.occupied_co[side])


def king_attackers(board: chess.Board, side: chess.Color) -> list[chess.Square]:
    """The enemy pieces, other than pawns, that bear on a king or a square beside it. The largest first."""
    king = king_of(board, side)
    zone = chess.BB_KING_ATTACKS[king] | chess.BB_SQUARES[king]
    pieces, found = board.occupied_co[not side] & ~board.pawns & ~board.kings, chess.BB_EMPTY
    for square in chess.scan_forward(zone):
        # A piece behind the queen backs her up.
        found |= board.attackers_mask(not side, square, board.occupied & ~(board.queens & pieces)) & pieces
    return sorted(chess.scan_forward(found), key=lambda one: -value_at(board, one))

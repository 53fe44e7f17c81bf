"""Pawn structure, and the other slow features of a position."""

import chess

from engine.reasons.attacks import king_of


def rank_of(square: chess.Square, side: chess.Color) -> int:
    """A square's rank from 1 to 8, counted from a side's own edge."""
    return chess.square_rank(square) + 1 if side == chess.WHITE else 8 - chess.square_rank(square)


def file_mask(square: chess.Square) -> chess.Bitboard:
    return chess.BB_FILES[chess.square_file(square)]


def file_name(square: chess.Square) -> str:
    return chess.FILE_NAMES[chess.square_file(square)]


def files_beside(square: chess.Square) -> chess.Bitboard:
    return chess.shift_left(file_mask(square)) | chess.shift_right(file_mask(square))


def ranks_ahead(square: chess.Square, side: chess.Color) -> chess.Bitboard:
    rank = chess.square_rank(square)
    return chess.BB_ALL & (chess.BB_ALL << 8 * (rank + 1)) if side == chess.WHITE else (1 << 8 * rank) - 1


def pawns_of(board: chess.Board, side: chess.Color) -> chess.Bitboard:
    return board.pawns & board.occupied_co[side]


def piece_count(board: chess.Board) -> int:
    """Both sides' pieces, other than kings and pawns."""
    return (board.occupied & ~board.kings & ~board.pawns).bit_count()


def is_simple_ending(board: chess.Board) -> bool:
    """Whether it plays like an ending. With over four pieces, or a queen and a helper, it does not."""
    return piece_count(board) <= (2 if board.queens else 4)


def is_passed(board: chess.Board, pawn: chess.Square) -> bool:
    if board.piece_type_at(pawn) != chess.PAWN:
        return False
    side = bool(board.color_at(pawn))
    return not pawns_of(board, not side) & ranks_ahead(pawn, side) & (file_mask(pawn) | files_beside(pawn))


def is_hole(board: chess.Board, square: chess.Square, owner: chess.Color) -> bool:
    """Whether no pawn of `owner` is left that could ever attack a square."""
    return not pawns_of(board, owner) & files_beside(square) & ranks_ahead(square, not owner)


def is_isolated(board: chess.Board, pawn: chess.Square) -> bool:
    return not pawns_of(board, bool(board.color_at(pawn))) & files_beside(pawn)


def is_doubled(board: chess.Board, pawn: chess.Square) -> bool:
    return (pawns_of(board, bool(board.color_at(pawn))) & file_mask(pawn)).bit_count() > 1


def shelter(board: chess.Board, side: chess.Color) -> float:
    """A king's pawn shelter: up to 1 for each of its three files, and less the further that pawn has gone."""
    king = king_of(board, side)
    middle, cover = min(6, max(1, chess.square_file(king))), {0: 0.6, 1: 1.0, 2: 0.7, 3: 0.25}
    return sum(
        max(
            (
                cover.get(rank_of(pawn, side) - rank_of(king, side), 0.0)
                for pawn in chess.scan_forward(pawns_of(board, side) & chess.BB_FILES[file])
            ),
            default=0.0,
        )
        for file in (middle - 1, middle, middle + 1)
    )


def undeveloped(board: chess.Board, side: chess.Color) -> list[chess.Square]:
    """The knights and bishops that are still on their first rank."""
    minors = (board.knights | board.bishops) & board.occupied_co[side]
    return [one for one in chess.scan_forward(minors) if rank_of(one, side) == 1]


def has_opposition(board: chess.Board) -> bool:
    """Whether the side that has just moved has its king facing the other, one square apart."""
    one, other = king_of(board, chess.WHITE), king_of(board, chess.BLACK)
    return chess.square_manhattan_distance(one, other) == chess.square_distance(one, other) == 2


def distance_from_centre(square: chess.Square) -> int:
    return min(chess.square_manhattan_distance(square, one) for one in chess.scan_forward(chess.BB_CENTER))

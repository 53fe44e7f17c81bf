"""Whether a piece is safe where it stands, judged by who attacks and who guards it."""

import chess

from engine.material import value_at


def is_unguarded(board: chess.Board, square: chess.Square) -> bool:
    """Whether no friend could take back, not even one looking through an attacker."""
    owner = bool(board.color_at(square))
    attackers = board.attackers_mask(not owner, square) & (board.bishops | board.rooks | board.queens)
    views = [
        board.occupied,
        *(board.occupied ^ chess.BB_SQUARES[one] for one in chess.scan_forward(attackers)),
    ]
    return not any(board.attackers_mask(owner, square, occupied) for occupied in views)


def is_in_danger(board: chess.Board, square: chess.Square) -> bool:
    """Whether a piece is attacked while unguarded, or attacked by a smaller one."""
    attackers = board.attackers(not board.color_at(square), square)
    if any(value_at(board, attacker) < value_at(board, square) for attacker in attackers):
        return True
    return bool(attackers) and is_unguarded(board, square)

"""A piece cannot move, because of what stands behind it."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.safety import is_unguarded


def pins(line: Combination) -> Iterator[Motif]:
    """Pins to the king that matter: the piece cannot run, or cannot take what it seems to attack."""
    for step in line.steps:
        board = line.boards[step + 1]
        for pinner, pinned, king in pinned_to(board, chess.KING, not line.attacker):
            if _cannot_run(board, pinner, pinned) or _cannot_take(board, pinner, pinned):
                yield Motif("pin", step, pinner, (pinned, king))


def pinned_to(
    board: chess.Board, kind: chess.PieceType, owner: chess.Color
) -> Iterator[tuple[chess.Square, chess.Square, chess.Square]]:
    """Each pinner, pinned piece and piece behind, for the pins against one kind of piece."""
    for behind in board.pieces(kind, owner):
        sliders = board.attackers_mask(not owner, behind, chess.BB_EMPTY)
        for pinner in chess.scan_forward(sliders):
            shield = chess.between(pinner, behind) & board.occupied
            if shield.bit_count() == 1 and shield & board.occupied_co[owner]:
                yield pinner, chess.lsb(shield), behind


def _cannot_run(board: chess.Board, pinner: chess.Square, pinned: chess.Square) -> bool:
    if value_at(board, pinned) > value_at(board, pinner):
        return True
    if not is_unguarded(board, pinned) or pinner in board.attacks(pinned):
        return False
    off_the_line = chess.BB_ALL & ~chess.ray(pinner, pinned)
    return any(board.generate_pseudo_legal_moves(chess.BB_SQUARES[pinned], off_the_line))


def _cannot_take(board: chess.Board, pinner: chess.Square, pinned: chess.Square) -> bool:
    spared = board.attacks_mask(pinned) & board.occupied_co[not board.turn] & ~chess.ray(pinner, pinned)
    return any(
        value_at(board, square) > value_at(board, pinned) or is_unguarded(board, square)
        for square in chess.scan_forward(spared)
    )

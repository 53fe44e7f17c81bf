"""One piece attacks two."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.motifs.safety import is_in_danger, is_unguarded


def forks(line: Combination) -> Iterator[Motif]:
    # A fork on the last step wins nothing within the line.
    for step in line.steps[:-1]:
        board, square = line.boards[step + 1], line.moves[step].to_square
        if board.piece_type_at(square) in (chess.KING, None) or is_in_danger(board, square):
            continue
        attacked = board.attacks_mask(square) & board.occupied_co[board.turn] & ~board.pawns
        targets = [target for target in chess.scan_forward(attacked) if _is_threatened(board, square, target)]
        if len(targets) > 1:
            targets.sort(key=lambda target: -value_at(board, target))
            yield Motif("fork", step, square, tuple(targets))


def _is_threatened(board: chess.Board, forker: chess.Square, target: chess.Square) -> bool:
    if value_at(board, target) > value_at(board, forker):
        return True
    return is_unguarded(board, target) and forker not in board.attacks(target)

"""A pawn reaches the seventh rank, or the eighth."""

from collections.abc import Iterator

import chess

from engine.reasons.motifs.combination import Combination, Motif
from engine.reasons.structure import rank_of


def advanced_pawns(line: Combination) -> Iterator[Motif]:
    for step in line.steps:
        move = line.moves[step]
        pawn = line.boards[step].piece_type_at(move.from_square) == chess.PAWN
        if pawn and rank_of(move.to_square, line.attacker) >= 7:
            yield Motif("advancedPawn", step, move.to_square, ())

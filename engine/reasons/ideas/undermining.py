"""An enemy pawn strikes at a pawn that holds up another pawn or a piece."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import pawns_of
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "undermining"
STRIKES = template(
    "undermining.strikes",
    gettext_noop("{played} allowed a pawn break: {line} hits the pawn on {base}, which holds your {held}."),
)


def find(line: Continuation) -> Iterator[Reason]:
    for step in line.steps[:2]:
        board, move = line.boards[step + 1], line.moves[step]
        if line.boards[step].is_capture(move):
            continue
        for base, held in undermined(board, move.to_square):
            words = STRIKES(
                played=line.played,
                line=line.up_to(step),
                base=chess.square_name(base),
                held=piece_on(board, held),
            )
            yield Reason(KEY, 0.6 - step / 12, words, step + 1, (move.to_square, base, held))


def undermined(board: chess.Board, pawn: chess.Square) -> Iterator[tuple[chess.Square, chess.Square]]:
    """Each enemy pawn that a pawn attacks, with a pawn or piece that this one guards."""
    if board.piece_type_at(pawn) != chess.PAWN:
        return
    owner = not board.color_at(pawn)
    for base in chess.scan_forward(board.attacks_mask(pawn) & pawns_of(board, owner)):
        for held in chess.scan_forward(board.attacks_mask(base) & board.occupied_co[owner] & ~board.kings):
            yield base, held

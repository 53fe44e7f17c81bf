"""The player's pawns are doubled or isolated, or one that no pawn can guard is rounded up."""

from collections.abc import Iterator

import chess

from engine.material import material_gain
from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import (
    file_mask,
    file_name,
    is_doubled,
    is_hole,
    is_isolated,
    pawns_of,
    ranks_ahead,
)
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "weak_pawn"
FALLS = template(
    "weak_pawn.falls",
    gettext_noop("{played} left your pawn on {square} as a target: after {line} it has fallen."),
)
DOUBLED = template(
    "weak_pawn.doubled",
    gettext_noop("{played} spoilt your pawns: after {line} they are doubled on the {file}-file."),
)
ISOLATED = template(
    "weak_pawn.isolated",
    gettext_noop("{played} spoilt your pawns: after {line} the one on {square} is isolated."),
)
LEFT_BEHIND = template(
    "weak_pawn.left_behind",
    gettext_noop(
        "{played} left your pawn on {square} weak: no pawn can guard it, and the {piece} is on its file."
    ),
)


def find(line: Continuation) -> Iterator[Reason]:
    yield from _rounded_up(line)
    yield from _left_behind(line)
    for plies in sorted({line.settled(count) for count in range(1, 4)} - {0}):
        board, later = line.boards[plies], line.boards[min(plies + 3, len(line.moves))]
        for pawn in chess.scan_forward(pawns_of(board, line.player) & pawns_of(later, line.player)):
            earlier = list(chess.scan_forward(pawns_of(line.before, line.player) & file_mask(pawn)))
            doubled = is_doubled(later, pawn) and is_doubled(board, pawn) and len(earlier) < 2
            isolated = is_isolated(board, pawn) and not any(is_isolated(line.before, one) for one in earlier)
            if doubled or (isolated and not file_mask(pawn) & (chess.BB_FILE_A | chess.BB_FILE_H)):
                words = (DOUBLED if doubled else ISOLATED)(
                    played=line.played,
                    line=line.up_to(plies - 1),
                    file=file_name(pawn),
                    square=chess.square_name(pawn),
                )
                yield Reason(KEY, 0.4 + 0.3 * (doubled and isolated), words, plies, (pawn,))


def _left_behind(line: Continuation) -> Iterator[Reason]:
    """A pawn's last guard moves on, and an enemy rook faces it along a file with no enemy pawn."""
    board = line.boards[0]
    guarded = line.before.attacks_mask(line.move.from_square) & pawns_of(board, line.player)
    for pawn in chess.scan_forward(guarded) if line.moved == chess.PAWN else ():
        file = file_mask(pawn)
        rooks = board.pieces_mask(chess.ROOK, line.attacker) & file & ranks_ahead(pawn, line.player)
        if rooks and is_hole(board, pawn, line.player) and not pawns_of(board, line.attacker) & file:
            rook = chess.lsb(rooks)
            words = LEFT_BEHIND(
                played=line.played, square=chess.square_name(pawn), piece=piece_on(board, rook)
            )
            yield Reason(KEY, 1.0, words, 1, (pawn, rook))


def _rounded_up(line: Continuation) -> Iterator[Reason]:
    """A pawn that stays where it is while it is attacked and then taken, with nothing won back."""
    gain = material_gain(line.before, (line.move, *line.moves), line.attacker, 1)
    if gain is None or chess.PAWN not in gain.taken:
        return
    for step, square in line.arrivals(*chess.PIECE_TYPES, latest=4):
        stood = all(
            pawns_of(board, line.player) & chess.BB_SQUARES[square] for board in line.boards[: step + 1]
        )
        if stood and step and gain.plies >= step + 2:
            words = FALLS(played=line.played, square=chess.square_name(square), line=line.up_to(step))
            yield Reason(KEY, 0.95 - step / 16, words, step + 1, (square,))
            return

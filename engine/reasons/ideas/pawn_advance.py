"""An enemy pawn comes forward: it drives a piece away, or takes space in the centre."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import safe_squares
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import file_name, rank_of
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "pawn_advance"
WITH_TEMPO = template(
    "pawn_advance.with_tempo",
    gettext_noop("{played} let the {file}-pawn advance with gain of time: {line} attacks your {targets}."),
)
TRAPS = template(
    "pawn_advance.traps",
    gettext_noop("{played} let a pawn trap your {piece}: after {line} it has no safe square."),
)
SPACE = template(
    "pawn_advance.space", gettext_noop("{played} let your opponent push on in the centre with {line}.")
)


def find(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(chess.PAWN, latest=2):
        board, rank = line.boards[step + 1], rank_of(square, line.attacker)
        if rank < 4 or line.boards[step].is_capture(line.moves[step]):
            continue
        pieces = board.occupied_co[line.player] & ~board.pawns & ~board.kings
        if hit := list(chess.scan_forward(board.attacks_mask(square) & pieces)):
            if caught := [one for one in hit if not safe_squares(board, one)]:
                words = TRAPS(played=line.played, line=line.up_to(step), piece=piece_on(board, caught[0]))
                yield Reason(KEY, 1.1 - step / 12, words, step + 1, (square, caught[0]))
            targets = tuple(piece_on(board, one) for one in hit)
            words = WITH_TEMPO(
                played=line.played, file=file_name(square), line=line.up_to(step), targets=targets
            )
            yield Reason(KEY, 0.6 + 0.15 * (rank > 4) - step / 12, words, step + 1, (square, *hit))
        elif file_name(square) in "de" and rank >= 5:
            words = SPACE(played=line.played, line=line.up_to(step))
            yield Reason(KEY, 0.55 - step / 12, words, step + 1, (square,))

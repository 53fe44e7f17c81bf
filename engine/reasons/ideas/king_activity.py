"""In an ending the enemy king walks in, or the player's own is cut off or goes the wrong way."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_of
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import (
    distance_from_centre,
    is_passed,
    is_simple_ending,
    pawns_of,
    piece_count,
    rank_of,
)
from translations import gettext_noop

KEY = "king_activity"
WALKS_IN = template(
    "king_activity.walks_in",
    gettext_noop("{played} let the enemy king in: after {line} it stands on {square}."),
)
WANDERS = template(
    "king_activity.wanders",
    gettext_noop("{played} took your king away from the centre, where the ending needs it."),
)
TOO_FAR = template(
    "king_activity.too_far", gettext_noop("{played} left your king too far from the passed pawn on {pawn}.")
)


def find(line: Continuation) -> Iterator[Reason]:
    if line.before.queens or not is_simple_ending(line.before):
        return
    start, bare = rank_of(king_of(line.before, line.attacker), line.attacker), piece_count(line.before) == 0
    for step, square in line.arrivals(chess.KING, latest=6):
        rank = rank_of(square, line.attacker)
        if rank > start and (rank >= 5 or (rank == 4 and start < 3)) and not line.boards[step].is_check():
            words = WALKS_IN(played=line.played, line=line.up_to(step), square=chess.square_name(square))
            weight = 0.35 + 0.2 * (rank - start) + 0.5 * bare - step / 25
            yield Reason(KEY, weight, words, step + 1, (square,))
    away = distance_from_centre(line.move.to_square) > distance_from_centre(line.move.from_square)
    if line.moved == chess.KING and away and not line.before.is_capture(line.move):
        yield Reason(KEY, 0.45, WANDERS(played=line.played), 0, (line.move.to_square,))
    for pawn in chess.scan_forward(pawns_of(line.before, line.attacker)) if line.moved == chess.KING else ():
        was, now = (chess.square_distance(one, pawn) for one in (line.move.from_square, line.move.to_square))
        if is_passed(line.before, pawn) and now >= max(was, 2) and piece_count(line.before) <= 2:
            words = TOO_FAR(played=line.played, pawn=chess.square_name(pawn))
            yield Reason(KEY, 0.6, words, 0, (pawn, line.move.to_square))

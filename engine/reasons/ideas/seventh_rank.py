"""An enemy rook gets in behind the player's pawns."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import king_of
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import pawns_of, rank_of
from translations import gettext_noop

KEY = "seventh_rank"
INVADES = template("seventh_rank.invades", gettext_noop("{played} let a rook onto your second rank: {line}."))


def find(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(chess.ROOK):
        board, rank = line.boards[step + 1], chess.BB_RANKS[chess.square_rank(square)]
        before, now = (
            (one.pieces_mask(chess.ROOK, line.attacker) & rank).bit_count() for one in (line.before, board)
        )
        if rank_of(square, line.player) != 2 or now <= before:
            continue
        pawns = pawns_of(board, line.player) & rank
        if pawns or rank_of(king_of(board, line.player), line.player) <= 2:
            words = INVADES(played=line.played, line=line.up_to(step))
            yield Reason(KEY, (1.05 if pawns else 0.7) - step / 12, words, step + 1, (square,))

"""An enemy knight or bishop settles where no pawn can drive it away."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.attacks import gain_on
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import is_hole, piece_count, rank_of
from engine.reasons.terms import piece_name
from translations import gettext_noop

KEY = "outpost"
SETTLES = template(
    "outpost.settles",
    gettext_noop("{played} let a {piece} into {square}, where no pawn of yours can chase it: {line}."),
)


def find(line: Continuation) -> Iterator[Reason]:
    for step, square, weight in outposts(line):
        words = SETTLES(
            played=line.played,
            piece=piece_name(line.boards[step + 1], square),
            square=chess.square_name(square),
            line=line.up_to(step),
        )
        yield Reason(KEY, weight, words, step + 1, (square,))


def outposts(line: Continuation) -> Iterator[tuple[int, chess.Square, float]]:
    """Each step that occupies a hole in the player's half, with the square and its worth."""
    for step, square in line.arrivals(chess.KNIGHT, chess.BISHOP):
        board, rank = line.boards[step + 1], rank_of(square, line.attacker)
        inside = rank in (5, 6) and 0 < chess.square_file(square) < 7 and piece_count(board) > 1
        if (
            inside
            and not line.boards[step].piece_at(square)
            and is_hole(board, square, line.player)
            and not gain_on(board, square)
        ):
            held = bool(board.attackers_mask(line.attacker, square) & board.pawns)
            knight = board.piece_type_at(square) == chess.KNIGHT
            yield step, square, 0.25 + 0.3 * knight + 0.15 * held + 0.2 * (rank == 6) - step / 40

"""The move gives up squares: a pawn leaves them behind, or the bishop that watched them is traded."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.ideas.outpost import outposts
from engine.reasons.structure import is_hole, rank_of
from engine.reasons.terms import piece_name
from translations import gettext_noop

KEY = "weak_square"
LEFT_BEHIND = template(
    "weak_square.left_behind",
    gettext_noop("{played} gave up the {square} square for good: after {line} the {piece} has moved in."),
)
LIGHT = template(
    "weak_square.light",
    gettext_noop("{played} gave up the bishop that held your light squares: after {line}, {square} is weak."),
)
DARK = template(
    "weak_square.dark",
    gettext_noop("{played} gave up the bishop that held your dark squares: after {line}, {square} is weak."),
)


def find(line: Continuation) -> Iterator[Reason]:
    if line.moved == chess.BISHOP:
        yield from _colour_given_up(line)
    if line.moved != chess.PAWN:
        return
    queens = [(step, square, 0.35) for step, square in line.arrivals(chess.QUEEN, chess.KING, chess.ROOK)]
    for step, square, weight in (*outposts(line), *queens):
        given_up = is_hole(line.boards[0], square, line.player) and not is_hole(
            line.before, square, line.player
        )
        if given_up and rank_of(square, line.player) in (3, 4) and not line.boards[step].piece_at(square):
            piece, name = piece_name(line.boards[step + 1], square), chess.square_name(square)
            words = LEFT_BEHIND(played=line.played, square=name, line=line.up_to(step), piece=piece)
            yield Reason(KEY, weight + 0.3, words, step + 1, (square,))


def _colour_given_up(line: Continuation) -> Iterator[Reason]:
    square = line.move.to_square
    if line.before.piece_type_at(square) != chess.KNIGHT or not line.settled(0):
        return
    light = bool(chess.BB_SQUARES[square] & chess.BB_LIGHT_SQUARES)
    colour, plies = chess.BB_LIGHT_SQUARES if light else chess.BB_DARK_SQUARES, line.settled(0)
    board = line.boards[plies]
    if not board.pieces_mask(chess.BISHOP, line.attacker) & colour:
        return
    holes = [
        one
        for one in chess.scan_forward(colour & ~board.pawns & ~chess.BB_FILE_A & ~chess.BB_FILE_H)
        if rank_of(one, line.player) in (3, 4)
        and is_hole(board, one, line.player)
        and any(later.is_attacked_by(line.attacker, one) for later in line.boards[plies:])
    ]
    if holes:
        # A hole that an enemy pawn watches is the one where a piece will settle.
        worst = max(holes, key=lambda one: bool(board.attackers_mask(line.attacker, one) & board.pawns))
        words = (LIGHT if light else DARK)(
            played=line.played, line=line.up_to(plies - 1), square=chess.square_name(worst)
        )
        yield Reason(KEY, 0.6 + 0.2 * min(len(holes), 3), words, plies, tuple(holes))

"""Early in the game, the player spends a move on something else and falls behind in development."""

from collections.abc import Iterator

import chess

from engine.phrases import template
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import undeveloped
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "development"
LAST_MOVE = 16
BEHIND = template(
    "development.behind",
    gettext_noop("{played} left you behind in development: after {line} you have yet to move your {pieces}."),
)
UNCASTLED = template(
    "development.uncastled",
    gettext_noop("{played} put off castling too long: after {line} your king is still in the centre."),
)


def find(line: Continuation) -> Iterator[Reason]:
    before = line.before
    if before.fullmove_number > LAST_MOVE or len(line.moves) < 3 or before.is_check():
        return
    if line.move.from_square in undeveloped(before, line.player) or before.is_castling(line.move):
        return
    board = line.boards[3]
    home = [
        one for one in undeveloped(board, line.player) if board.piece_at(one) == chess.Board().piece_at(one)
    ]
    if (lag := len(home) - len(undeveloped(board, line.attacker))) > 0 and len(home) > 1:
        pieces = tuple(piece_on(board, one) for one in home)
        words = BEHIND(played=line.played, line=line.up_to(2), pieces=pieces)
        yield Reason(KEY, 0.3 + 0.2 * lag, words, 3, tuple(home))
    could_castle = any(before.generate_castling_moves())
    if could_castle and line.keeps_queen(5) and line.boards[-1].king(line.player) == before.king(line.player):
        king = chess.lsb(before.kings & before.occupied_co[line.player])
        yield Reason(KEY, 0.5, UNCASTLED(played=line.played, line=line.up_to(2)), 3, (king,))

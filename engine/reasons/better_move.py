"""The sentence that recommends the better move."""

import chess

from engine.material import VALUE, after, captured
from engine.phrases import Phrase, template
from engine.reasons.terms import kind, material
from engine.uci.protocol import EngineLine
from engine.wording import notation
from translations import gettext_noop

UPHILL = 25.0
"""The win chance below which even the best move only resists."""

WOULD_MATE = template("comparison.would_mate", gettext_noop("{better} would have been mate."))
RESISTS = template("comparison.resisted", gettext_noop("{better} would have resisted longer."))
BETTER = template("comparison.better", gettext_noop("Better was {better}."))
BETTER_FOR = template("comparison.better_for", gettext_noop("Better was {better}, which {does}."))
SELLS = template("comparison.sells", gettext_noop("at least gets {back} for the {piece}"))


def recommendation(board: chess.Board, move: chess.Move, does: Phrase | None, win_before: float) -> Phrase:
    better = notation(board, move)
    if after(board, move).is_checkmate():
        return WOULD_MATE(better=better)
    if does:
        return BETTER_FOR(better=better, does=does)
    return (RESISTS if win_before < UPHILL else BETTER)(better=better)


def sells_the_piece(board: chess.Board, best: EngineLine, lost: chess.PieceType) -> Phrase | None:
    """Why the better move is better, where it gives up a piece like the lost one for something smaller."""
    move, *replies = best.moves[:3]
    back = captured(board, move)
    if not back or board.piece_type_at(move.from_square) != lost or VALUE[back] >= VALUE[lost]:
        return None
    sold = [one.to_square == move.to_square for one in replies] == [True, False]
    if not sold or after(board, *best.moves[:2]).is_capture(replies[1]):
        return None
    return SELLS(back=material(pieces=(back,)), piece=kind(piece=lost))

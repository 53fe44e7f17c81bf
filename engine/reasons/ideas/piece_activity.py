"""One of the player's pieces is shut out or driven back, or an enemy piece gets in."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.phrases import template
from engine.reasons.attacks import en_prise, gain_on, safe_squares
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.structure import rank_of
from engine.reasons.terms import piece_name, piece_on
from translations import gettext_noop

KEY = "piece_activity"
CRAMPED, FREE = 2, 4
"""Safe squares."""
SHUT_OUT = template(
    "piece_activity.shut_out",
    gettext_noop("{played} left your {piece} out of play: after {line} it has hardly a safe square."),
)
DRIVEN_BACK = template(
    "piece_activity.driven_back",
    gettext_noop("{played} let your {piece} be driven back with gain of time: {line}."),
)
GETS_IN = template(
    "piece_activity.gets_in",
    gettext_noop("{played} let the {piece} into your position: after {line} it attacks your {targets}."),
)


def find(line: Continuation) -> Iterator[Reason]:
    if line.moves:
        yield from _shut_out(line)
        yield from _driven_back(line)
        yield from _gets_in(line)


def _shut_out(line: Continuation) -> Iterator[Reason]:
    board, later = line.boards[1], line.boards[min(5, len(line.moves))]
    for square in chess.scan_forward(board.occupied_co[line.player] & ~board.pawns & ~board.kings):
        moved = square == line.move.to_square
        if later.piece_at(square) != board.piece_at(square) or board.piece_at(square) != line.boards[
            0
        ].piece_at(square):
            continue
        before = (
            safe_squares(line.before, line.move.from_square if moved else square)
            if not line.before.is_castling(line.move)
            else 0
        )
        if before >= FREE and max(safe_squares(one, square) for one in (board, later)) <= min(
            CRAMPED, before - 3
        ):
            words = SHUT_OUT(played=line.played, piece=piece_on(board, square), line=line.up_to(0))
            yield Reason(KEY, 0.4 + 0.15 * moved, words, 1, (square,))


def _driven_back(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(*chess.PIECE_TYPES, latest=2):
        if step + 1 == len(line.moves):
            return
        board, flight = line.boards[step + 1], line.moves[step + 1]
        chased = flight.from_square
        if not 1 < value_at(board, chased) < 100 or chased not in board.attacks(square):
            continue
        back = rank_of(flight.to_square, line.player) < rank_of(chased, line.player)
        if (
            back
            and gain_on(board, chased)
            and not (board.is_capture(flight) or line.boards[step].piece_at(square))
        ):
            words = DRIVEN_BACK(played=line.played, piece=piece_on(board, chased), line=line.up_to(step + 1))
            weight = 0.45 + 0.2 * (chased == line.move.to_square) - step / 20
            yield Reason(KEY, weight, words, step + 2, (square, chased))


def _gets_in(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(chess.QUEEN, chess.ROOK, chess.KNIGHT, chess.BISHOP, latest=2):
        board = line.boards[step + 1]
        targets = [one for one in en_prise(board, line.player) if one in board.attacks(square)]
        forward = rank_of(square, line.attacker) > rank_of(line.moves[step].from_square, line.attacker)
        if (
            targets
            and forward
            and rank_of(square, line.attacker) >= 5
            and not line.boards[step].piece_at(square)
        ):
            words = GETS_IN(
                played=line.played,
                piece=piece_name(board, square),
                line=line.up_to(step),
                targets=tuple(piece_on(board, one) for one in targets[:2]),
            )
            weight = 0.3 + 0.15 * len(targets[:2]) + 0.05 * (rank_of(square, line.attacker) > 5) - step / 25
            yield Reason(KEY, weight, words, step + 1, (square, *targets[:2]))

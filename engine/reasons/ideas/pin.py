"""The reply pins a piece to the king or the queen, or attacks one that is pinned."""

from collections.abc import Iterator

import chess

from engine.material import value_at
from engine.phrases import template
from engine.reasons.attacks import gain_on
from engine.reasons.ideas.continuation import Continuation, Reason
from engine.reasons.motifs.pin import pinned_to
from engine.reasons.terms import piece_on
from translations import gettext_noop

KEY = "pin"
PINS = template(
    "pin.pins", gettext_noop("{played} walked into a pin: {line} ties your {pinned} to your {behind}.")
)
PILES_ON = template(
    "pin.piles_on",
    gettext_noop("{played} allowed {line}, which attacks your {pinned} while it is pinned to your {behind}."),
)


def find(line: Continuation) -> Iterator[Reason]:
    yield from _new_pins(line)
    yield from _piling_on(line)


def _piling_on(line: Continuation) -> Iterator[Reason]:
    """The reply attacks a piece that cannot step away."""
    if not line.moves or line.boards[0].is_capture(line.moves[0]):
        return
    board, square = line.boards[1], line.moves[0].to_square
    for kind in (chess.KING, chess.QUEEN):
        for pinner, pinned, behind in pinned_to(board, kind, line.player):
            attacked = pinner != square and pinned in board.attacks(square) and value_at(board, pinned) > 1
            if attacked and value_at(board, behind) > value_at(board, pinner):
                words = PILES_ON(
                    played=line.played,
                    line=line.up_to(0),
                    pinned=piece_on(board, pinned),
                    behind=piece_on(board, behind),
                )
                costly = gain_on(board, pinned) or line.takes(behind, 0) == 2
                yield Reason(KEY, 1.3 if costly else 0.6, words, 1, (pinned, behind, square))


def _new_pins(line: Continuation) -> Iterator[Reason]:
    for step, square in line.arrivals(chess.BISHOP, chess.ROOK, chess.QUEEN, latest=2):
        board = line.boards[step + 1]
        for kind in (chess.KING, chess.QUEEN):
            for pinner, pinned, behind in pinned_to(board, kind, line.player):
                value = value_at(board, pinned)
                if (
                    pinner == square
                    and value > 1
                    and value_at(board, behind) > max(value, value_at(board, pinner))
                ):
                    words = PINS(
                        played=line.played,
                        line=line.up_to(step),
                        pinned=piece_on(board, pinned),
                        behind=piece_on(board, behind),
                    )
                    costly = value > value_at(board, pinner) or (line.takes(pinned, step) or 0) > step + 2
                    weight = 0.55 + 0.6 * costly - step / 8
                    yield Reason(KEY, weight, words, step + 1, (pinned, behind, pinner))

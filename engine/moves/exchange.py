"""What is won on one square if both sides keep taking for as long as it pays."""

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.bitboards import OURS, THEIRS, Bits, Ints
from engine.moves.legal import attackers

VALUE = np.array([1, 3, 3, 5, 9, 40, 0])
"""Each piece's value, with that of no piece (-1) last."""
DEEPEST = 6
_CHEAPNESS = np.arange(6, 0, -1, dtype=np.int8)[:, None]


def capture_gain(
    board: Bits, square: Ints, standing: Ints, side: int, occupied: Bits, depth: int = DEEPEST
) -> Ints:
    """The pawns that `side` gains by taking the piece `standing` on a square; 0 if it should not."""
    gain = np.zeros(len(square), np.int64)
    able = attackers(board, square, occupied) & board[side]
    live = able.nonzero()[0]
    if not depth or not len(live):
        return gain
    board, able = board.take(live, 1), able[live]
    taker = 6 - ((board[:6] & able != 0) * _CHEAPNESS).max(0)
    cheapest, other = bb.lowest(able & board[taker, np.arange(len(live))]), OURS + THEIRS - side
    reply = capture_gain(board, square[live], taker, other, occupied[live] ^ cheapest, depth - 1)
    gain[live] = np.maximum(0, VALUE[standing[live]] - reply)
    return gain

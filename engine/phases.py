"""Opening, middlegame and endgame, divided as Lichess divides them."""

from collections.abc import Sequence
from enum import StrEnum
from functools import partial
from itertools import accumulate

import chess


class Phase(StrEnum):
    OPENING = "opening"
    MIDDLEGAME = "middlegame"
    ENDGAME = "endgame"


def phase_after(boards: Sequence[chess.Board]) -> Phase:
    """The phase that a run of positions has reached. A game never goes back to an earlier one."""
    officers = min((board.occupied & ~board.kings & ~board.pawns).bit_count() for board in boards)
    return phase_of(officers, min(map(_fewest_at_home, boards)))


def phase_of(officers: int, at_home: int) -> Phase:
    """From how many pieces are neither king nor pawn, and how many stand on the emptier back rank."""
    if officers <= 6:
        return Phase.ENDGAME
    return Phase.MIDDLEGAME if officers <= 10 or at_home < 4 else Phase.OPENING


def phases_along(boards: Sequence[chess.Board]) -> list[Phase]:
    """The phase of each position of a game."""
    order = list(Phase)
    return list(accumulate((phase_after([board]) for board in boards), partial(max, key=order.index)))


def _fewest_at_home(board: chess.Board) -> int:
    white = board.occupied_co[chess.WHITE] & chess.BB_RANK_1
    black = board.occupied_co[chess.BLACK] & chess.BB_RANK_8
    return min(white.bit_count(), black.bit_count())

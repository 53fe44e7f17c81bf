"""Telling a tactical opening phase from a positional one, without an engine."""

from collections.abc import Sequence

LASTING_PLIES = 6
"""Longer than an ordinary exchange takes to even out."""

_PAWNS = {"P": 1, "N": 3, "B": 3, "R": 5, "Q": 9}


def is_sharp(positions: Sequence[str]) -> bool:
    """The kings went to opposite wings, or material stayed unequal for three moves running."""
    if not positions:
        return False
    kings = sorted(positions[-1].index(king) % 8 for king in "Kk")
    if kings[0] <= 2 and kings[1] >= 6:
        return True
    empty, balance, unequal = 32, 0, 0
    for position in positions:
        if position.count(".") != empty:
            empty, balance = position.count("."), _balance(position[:64])
        unequal = unequal + 1 if balance else 0
        if unequal == LASTING_PLIES:
            return True
    return False


def _balance(squares: str) -> int:
    return sum(
        value * (squares.count(piece) - squares.count(piece.lower())) for piece, value in _PAWNS.items()
    )

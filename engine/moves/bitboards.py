"""Sets of squares, many positions at a time. Bit 0 is a1, and the side to move always plays up the board."""

from typing import Any

import chess
import numpy as np
from numpy.typing import NDArray

Bits = NDArray[np.uint64]
Ints = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]

PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, OURS, THEIRS = range(8)
"""The rows of a board."""
STRAIGHT, DIAGONAL = (8, -8, 1, -1), (9, 7, -7, -9)

NOTHING = np.uint64(0)
SQUARE = np.array(chess.BB_SQUARES, np.uint64)
RANK = np.array(chess.BB_RANKS, np.uint64)
KNIGHT_REACH = np.array(chess.BB_KNIGHT_ATTACKS, np.uint64)
KING_REACH = np.array(chess.BB_KING_ATTACKS, np.uint64)

_LANDING = {
    0: np.uint64(chess.BB_ALL),
    1: ~np.uint64(chess.BB_FILE_A),
    2: ~np.uint64(chess.BB_FILE_A | chess.BB_FILE_B),
    6: ~np.uint64(chess.BB_FILE_G | chess.BB_FILE_H),
    7: ~np.uint64(chess.BB_FILE_H),
}
"""Where a step can land without wrapping round the edge, by its files to the right, modulo 8."""


def _shift(bits: Bits, by: int) -> Bits:
    return bits << np.uint64(by) if by > 0 else bits >> np.uint64(-by)


def step(bits: Bits, by: int) -> Bits:
    """Every square moved by an offset of at most two files."""
    return _shift(bits, by) & _LANDING[by % 8] if by % 8 else _shift(bits, by)


def ray(bits: Bits, empty: Bits, direction: int) -> Bits:
    """What sliders on `bits` attack in one direction, up to and with the first piece (Kogge-Stone)."""
    free = empty & _LANDING[direction % 8]
    bits = bits | (free & _shift(bits, direction))
    free &= _shift(free, direction)
    bits |= free & _shift(bits, 2 * direction)
    free &= _shift(free, 2 * direction)
    bits |= free & _shift(bits, 4 * direction)
    return step(bits, direction)


def slide(bits: Bits, empty: Bits, directions: tuple[int, ...]) -> Bits:
    reached = ray(bits, empty, directions[0])
    for direction in directions[1:]:
        reached |= ray(bits, empty, direction)
    return reached


def knight_jumps(bits: Bits) -> list[Bits]:
    return [step(bits, by) for by in (17, 15, 10, 6, -6, -10, -15, -17)]


def pawn_captures(bits: Bits, forward: int) -> list[Bits]:
    return [step(bits, forward - 1), step(bits, forward + 1)]


def around(bits: Bits) -> Bits:
    """The squares themselves and their neighbours."""
    row = bits | step(bits, 1) | step(bits, -1)
    return row | step(row, 8) | step(row, -8)


def ahead(bits: Bits, forward: int) -> Bits:
    """The squares in front, to the edge of the board."""
    bits = _shift(bits, forward)
    for stride in (1, 2, 4):
        bits |= _shift(bits, forward * stride)
    return bits


def once_and_twice(sets: list[Bits]) -> tuple[Bits, Bits]:
    """The squares in at least one of the sets, and those in at least two."""
    once, twice = sets[0].copy(), np.zeros_like(sets[0])
    for bits in sets[1:]:
        twice |= once & bits
        once |= bits
    return once, twice


def reach(piece: Ints, square: Ints, empty: Bits, forward: int = 8) -> Bits:
    """What one piece attacks from one square."""
    bits = SQUARE[square]
    left, right = pawn_captures(bits, forward)
    attacked: Bits = (
        (left | right) * (piece == PAWN)
        | KNIGHT_REACH[square] * (piece == KNIGHT)
        | KING_REACH[square] * (piece == KING)
        | slide(bits * ((piece == BISHOP) | (piece == QUEEN)), empty, DIAGONAL)
        | slide(bits * ((piece == ROOK) | (piece == QUEEN)), empty, STRAIGHT)
    )
    return attacked


def piece_on(board: Bits, bits: Bits) -> Ints:
    """The kind of piece on one square of each board [8, n], or -1."""
    found = np.full(bits.shape, -1, np.int64)
    for piece in range(6):
        found += (piece + 1) * (board[piece] & bits != 0)
    return found


def count(bits: Bits) -> NDArray[np.int8]:
    return np.bitwise_count(bits).view(np.int8)


def lowest(bits: Bits) -> Bits:
    return bits & (~bits + np.uint64(1))


def square_of(bits: Bits) -> Ints:
    """The square of a set of one."""
    return count(bits - np.uint64(1)).astype(np.int64) & 63


def spread(bits: Bits) -> NDArray[np.uint8]:
    """[...] to [..., 64] of zeros and ones."""
    octets = np.ascontiguousarray(bits, "<u8")[..., None].view(np.uint8)
    return np.unpackbits(octets, axis=-1, bitorder="little")


def members(bits: Bits) -> tuple[Ints, Ints]:
    """For each square in each set: which set, and which square."""
    found = np.flatnonzero(spread(bits).view(np.bool_))
    return found >> 6, found & 63

"""Sets of squares, many positions at a time. Bit 0 is a1, and the side to move always plays up the board.

A call of NumPy costs as much as thousands of its elements, so sets that are treated alike are
stacked on leading axes, with the positions last.
"""

from collections.abc import Sequence
from functools import cache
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
STRAIGHT, DIAGONAL = (8, 1, -1, -8), (9, 7, -7, -9)

SQUARE = np.array(chess.BB_SQUARES, np.uint64)
RANK = np.array(chess.BB_RANKS, np.uint64)
KNIGHT_JUMPS = (17, 15, 10, 6, -6, -10, -15, -17)
THEIR_PAWN = 6
"""The row of `RANGE` for a pawn that plays down the board."""

Offsets = int | tuple["Offsets", ...]
_EDGES = (
    0,
    chess.BB_FILE_A,
    chess.BB_FILE_A | chess.BB_FILE_B,
    0,
    0,
    0,
    chess.BB_FILE_G | chess.BB_FILE_H,
    chess.BB_FILE_H,
)
_LANDING = ~np.array(_EDGES, np.uint64)
"""Where a step can land without wrapping round the edge, by its files to the right, modulo 8."""
_KINDS = np.arange(1, 7, dtype=np.int8)[:, None]


@cache
def _stride(by: Offsets) -> tuple[Bits, Bits, Bits]:
    offsets = np.array(by)[..., None]
    up, down = (np.maximum(sign * offsets, 0).astype(np.uint64) for sign in (1, -1))
    return up, down, _LANDING[offsets % 8]


def step(bits: Bits, by: Offsets) -> Bits:
    """Every square moved by an offset of at most two files. Tuples of offsets broadcast as leading axes."""
    up, down, landing = _stride(by)
    moved = bits << up
    moved >>= down
    moved &= landing
    return moved


@cache
def _doublings(direction: int) -> tuple[Bits, ...]:
    return tuple(np.array(abs(direction) * times, np.uint64) for times in (1, 2, 4))


def ray(bits: Bits, empty: Bits, direction: int) -> Bits:
    """What sliders on `bits` attack in one direction, up to and with the first piece (Kogge-Stone)."""
    shift = np.left_shift if direction > 0 else np.right_shift
    (one, two, four), landing = _doublings(direction), _LANDING[direction % 8, ...]
    free = empty & landing
    bits = bits | free & shift(bits, one)
    for last, stride in ((one, two), (two, four)):
        free &= shift(free, last)
        bits |= free & shift(bits, stride)
    reached: Bits = shift(bits, one)
    reached &= landing
    return reached


def beside(bits: Bits) -> Bits:
    """The neighbours on the same rank."""
    return step(bits, 1) | step(bits, -1)


def around(bits: Bits) -> Bits:
    """The squares themselves and their neighbours."""
    row = bits | beside(bits)
    return row | step(row, 8) | step(row, -8)


def ahead(bits: Bits, forward: Offsets) -> Bits:
    """The squares in front, to the edge of the board."""
    up, down, _ = _stride(forward)
    bits = bits << up >> down
    for _ in range(3):
        bits |= bits << up >> down
        up, down = up + up, down + down
    return bits


def union(sets: Bits) -> Bits:
    joined: Bits = np.bitwise_or.reduce(sets)
    return joined


def once_and_twice(sets: Bits | Sequence[Bits]) -> tuple[Bits, Bits]:
    """The squares in at least one of two or more sets, and those in at least two."""
    once, twice = sets[0] | sets[1], sets[0] & sets[1]
    for bits in sets[2:]:
        twice |= once & bits
        once |= bits
    return once, twice


def _ranges() -> Bits:
    """[pieces and THEIR_PAWN, 64]: what each attacks on an empty board. No piece (-1) attacks nothing."""
    diagonal, straight = (
        union(np.array([ray(SQUARE, ~SQUARE, by) for by in directions]))
        for directions in (DIAGONAL, STRAIGHT)
    )
    ours, knight, theirs = (union(step(SQUARE, by)) for by in ((7, 9), KNIGHT_JUMPS, (-7, -9)))
    return np.array(
        [ours, knight, diagonal, straight, diagonal | straight, around(SQUARE) ^ SQUARE, theirs, 0 * SQUARE]
    )


def _sight_tables() -> tuple[Bits, Bits, Bits]:
    """Kindergarten bitboards: a product gathers the six inner squares of a line into an index of a table."""
    file_a, files = np.uint64(chess.BB_FILE_A), np.arange(64, dtype=np.uint64) % 8
    inner_files, inner_ranks = ~(file_a | file_a << 7), ~(RANK[0] | RANK[7])
    patterns = np.arange(64, dtype=np.uint64)[:, None] << 1
    by_file = patterns * file_a
    by_rank = union((patterns.T >> files[:8, None] & 1) * RANK[:, None])[:, None]
    masks, factors = np.empty((2, 4, 64), np.uint64)
    seen = np.zeros((4, 64, 64), np.uint64)
    for line, by in enumerate((1, 7, 9, 8)):
        whole = ray(SQUARE, ~SQUARE, by) | ray(SQUARE, ~SQUARE, -by)
        masks[line] = whole & (inner_ranks if by == 8 else inner_files)
        factors[line] = 0x0080_4020_1008_0400 >> files if by == 8 else file_a << 1
        occupied = (by_rank if by == 8 else by_file) & masks[line]
        reached = ray(SQUARE, ~occupied, by) | ray(SQUARE, ~occupied, -by) | RANGE[KNIGHT]
        seen[line, np.arange(64), occupied * factors[line] >> 58] = reached
    return masks, factors, seen.ravel()


RANGE = _ranges()
_MASKS, _FACTORS, _SEEN = _sight_tables()
_LINES = np.arange(4)[:, None] * 64 * 64


def sight(square: Ints, occupied: Bits) -> Bits:
    """What a queen and a knight together attack from one square. Any piece attacks its `RANGE` of that."""
    index = _MASKS.take(square, 1)
    index &= occupied
    index *= _FACTORS.take(square, 1)
    index >>= 58
    return union(_SEEN.take(index.view(np.int64) + (_LINES + square * 64)))


def range_of(piece: Ints, square: Ints) -> Bits:
    return RANGE.take(piece * 64 + square)


def reach(piece: Ints, square: Ints, empty: Bits) -> Bits:
    """What one piece attacks from one square."""
    return range_of(piece, square) & sight(square, ~empty)


def piece_on(board: Bits, bits: Bits) -> Ints:
    """The kind of piece on one square of each board [8, n], or -1."""
    found: Ints = ((board[:6] & bits != 0) * _KINDS).max(0).astype(np.int64) - 1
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

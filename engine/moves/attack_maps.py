"""Attack maps for many positions at once: who attacks what, and what is loose, pinned or open to a check."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.bitboards import BISHOP, KING, KNIGHT, OURS, PAWN, ROOK, THEIRS, Bits

Index = int | slice
_FORWARD, _BACKWARD = (8, -8), (-8, 8)
"""For each of the two sides."""
_CAPTURES, _ENEMY_CAPTURES = ((7, -9), (9, -7)), ((-9, 7), (-7, 9))
_JUMPS = tuple((by,) for by in bb.KNIGHT_JUMPS)
SWAPPED = slice(None, None, -1)
"""Each side's enemy in its place."""


class _Maps:
    """Sets of squares [..., sides, positions]."""

    def part(self, side: Index, positions: slice = slice(None)) -> Self:
        """One side's maps, which have no axis for sides, or with a slice both in another order."""
        index = (..., side, positions)
        parts = (
            each.part(side, positions) if isinstance(each, _Maps) else each[index]
            for each in vars(self).values()
        )
        return type(self)(*parts)


@dataclass
class Army(_Maps):
    """One side's pieces, and the squares that they attack."""

    all: Bits
    pieces: Bits
    """A row for each kind of piece, as `attacks` has."""
    empty: Bits
    attacks: Bits
    covers: Bits
    covers_twice: Bits
    slides: Bits
    """What bishops, rooks and queens attack."""
    zone: Bits
    """The king and its neighbours."""


@dataclass
class Outlook(_Maps):
    """One side's weak points and assets."""

    army: Army
    attacked: Bits
    loose: Bits
    """Undefended pieces, attacked or not."""
    in_danger: Bits
    """The pieces that are attacked by something cheaper, or more often than defended."""
    pinned: Bits
    """Alone between an enemy slider and the king or queen."""
    checks: Bits
    """The squares where an enemy knight, bishop, rook or queen could give check without being taken."""
    forks: Bits
    """The squares where an enemy knight or pawn could safely attack two pieces."""
    harried: Bits
    """Pieces that an enemy pawn could attack by advancing."""
    flights: Bits
    passed: Bits
    isolated: Bits
    doubled: Bits
    files: Bits
    """The files that hold a pawn."""


def attack_maps(board: Bits) -> tuple[Outlook, Outlook]:
    """The outlook of the side that plays up the board, then the other's."""
    both = outlooks(board)
    return both.part(0), both.part(1)


def outlooks(board: Bits) -> Outlook:
    """Both sides at once: each map is [..., 2, positions]."""
    sides = board[OURS:]
    pieces, empty = board[:OURS, None] & sides, ~(board[OURS] | board[THEIRS])
    pawns, knights, bishops, rooks, queens, king = pieces
    diagonal, straight = (
        _Lines(bishops, queens, king, empty, bb.DIAGONAL),
        _Lines(rooks, queens, king, empty, bb.STRAIGHT),
    )
    by_pawn, by_knight = (
        bb.once_and_twice(bb.step(*each)) for each in ((pawns, _CAPTURES), (knights, _JUMPS))
    )
    zone, by_queen = bb.around(king), diagonal.by_queen | straight.by_queen
    attacks = np.array(
        [by_pawn[0], by_knight[0], diagonal.by_lesser, straight.by_lesser, by_queen, zone ^ king]
    )
    covers, twice = bb.once_and_twice(attacks)
    twice |= (
        by_pawn[1] | by_knight[1] | diagonal.twice | straight.twice | diagonal.by_queen & straight.by_queen
    )
    army = Army(
        sides, pieces, np.array([empty, empty]), attacks, covers, twice, bb.union(attacks[BISHOP:KING]), zone
    )
    lines = [
        bb.RANGE[KNIGHT][bb.square_of(king)],
        diagonal.from_king,
        straight.from_king,
        diagonal.from_king | straight.from_king,
    ]
    return _outlook(army, army.part(SWAPPED), diagonal.pinned | straight.pinned, np.array(lines))


class _Lines:
    """What both sides' sliders do along the diagonals, or along the ranks and files."""

    def __init__(
        self, lesser: Bits, queens: Bits, king: Bits, empty: Bits, directions: tuple[int, ...]
    ) -> None:
        sources = np.array([lesser, queens, king])
        rays = np.array(
            [bb.ray(sources, empty, direction) for direction in directions]
        )  # [4, 3, 2, positions]
        # Each direction's opposite is at the other end of `directions`.
        hostile = rays[::-1, :, ::-1]
        self.pinned = bb.union(rays[:, 2] & (hostile[:, 0] | hostile[:, 1]) | rays[:, 1] & hostile[:, 0])
        once, twice = bb.once_and_twice(rays)
        self.by_lesser, self.by_queen, self.from_king = once
        self.twice = twice[0] | twice[1]


def _outlook(own: Army, enemy: Army, pinned: Bits, lines_to_king: Bits) -> Outlook:
    pawns, _, bishops, rooks, queens, king = own.pieces
    uncovered, officers, majors = ~own.covers, own.all ^ pawns, rooks | queens
    outnumbered = enemy.covers_twice & ~own.covers_twice
    in_danger = (
        own.all & (enemy.covers & uncovered | outnumbered & ~own.attacks[PAWN])
        | officers & enemy.attacks[PAWN]
        | majors & (enemy.attacks[KNIGHT] | enemy.attacks[BISHOP])
        | queens & enemy.attacks[ROOK]
    )
    safe = ~enemy.all & (uncovered | outnumbered & own.attacks[KING])
    pushes = bb.step(enemy.pieces[PAWN], _BACKWARD) & own.empty & (enemy.covers | uncovered)
    forked_by_knight = bb.once_and_twice(bb.step(king | majors | bishops & uncovered, _JUMPS))[1]
    forked_by_pawn = np.bitwise_and.reduce(bb.step(officers, _CAPTURES))
    front = bb.ahead(pawns, _FORWARD)
    stopped, files = front[SWAPPED], pawns | front | bb.ahead(pawns, _BACKWARD)
    return Outlook(
        army=own,
        attacked=own.all & enemy.covers,
        loose=(own.all ^ king) & uncovered,
        in_danger=in_danger & ~king,
        pinned=pinned & own.all,
        checks=lines_to_king & enemy.attacks[KNIGHT:KING] & safe,
        forks=forked_by_knight & enemy.attacks[KNIGHT] & safe | forked_by_pawn & pushes,
        harried=bb.union(bb.step(pushes, _ENEMY_CAPTURES)) & officers,
        flights=own.attacks[KING] & ~(own.all | enemy.covers),
        passed=pawns & ~(stopped | bb.beside(stopped)),
        isolated=pawns & ~bb.beside(files),
        doubled=pawns & front,
        files=files,
    )

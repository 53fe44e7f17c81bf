"""Attack maps for many positions at once: who attacks what, and what is loose, pinned or open to a check."""

from dataclasses import dataclass

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.bitboards import BISHOP, KING, KNIGHT, OURS, PAWN, QUEEN, ROOK, THEIRS, Bits


class Army:
    """One side's pieces, and the squares that they attack."""

    def __init__(self, board: Bits, side: int) -> None:
        self.all: Bits = board[side]
        self.pieces: list[Bits] = [board[piece] & self.all for piece in range(6)]
        self.forward = 8 if side == OURS else -8
        self.empty: Bits = ~(board[OURS] | board[THEIRS])
        pawns, knights, bishops, rooks, queens, king = self.pieces
        diagonal = [bb.ray(bishops | queens, self.empty, direction) for direction in bb.DIAGONAL]
        straight = [bb.ray(rooks | queens, self.empty, direction) for direction in bb.STRAIGHT]
        self.queen_rays = [bb.ray(queens, self.empty, direction) for direction in bb.DIAGONAL + bb.STRAIGHT]
        strokes = [
            bb.pawn_captures(pawns, self.forward),
            bb.knight_jumps(knights),
            [both & ~queen for both, queen in zip(diagonal, self.queen_rays[:4], strict=True)],
            [both & ~queen for both, queen in zip(straight, self.queen_rays[4:], strict=True)],
            self.queen_rays,
            [bb.around(king) & ~king],
        ]
        counted = [bb.once_and_twice(each) for each in strokes]
        self.attacks: list[Bits] = [once for once, _ in counted]
        self.covers, self.covers_twice = bb.once_and_twice(self.attacks)
        for _, twice in counted:
            self.covers_twice |= twice
        self.rays = diagonal + straight
        self.zone = bb.around(king)


@dataclass(frozen=True)
class Outlook:
    """One side's weak points and assets."""

    army: Army
    attacked: Bits
    loose: Bits
    """Undefended pieces, attacked or not."""
    in_danger: Bits
    """The pieces that are attacked by something cheaper, or more often than defended."""
    pinned: Bits
    """Alone between an enemy slider and the king or queen."""
    checks: list[Bits]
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
    ours, theirs = Army(board, OURS), Army(board, THEIRS)
    return _outlook(ours, theirs), _outlook(theirs, ours)


def _outlook(own: Army, enemy: Army) -> Outlook:
    pawns, knights, bishops, rooks, queens, king = own.pieces
    by_minor = enemy.attacks[KNIGHT] | enemy.attacks[BISHOP]
    outnumbered = enemy.covers & ~own.covers | enemy.covers_twice & ~own.covers_twice & ~own.attacks[PAWN]
    in_danger = (
        own.all & outnumbered
        | (knights | bishops | rooks | queens) & enemy.attacks[PAWN]
        | (rooks | queens) & by_minor
        | queens & enemy.attacks[ROOK]
    )
    from_king = [bb.ray(king, own.empty, direction) for direction in bb.DIAGONAL + bb.STRAIGHT]
    pinned = np.zeros_like(king)
    for mine, opposite in enumerate((3, 2, 1, 0, 5, 4, 7, 6)):
        lesser = enemy.rays[opposite] & ~enemy.queen_rays[opposite]
        pinned |= from_king[mine] & enemy.rays[opposite] | own.queen_rays[mine] & lesser
    safe: Bits = ~enemy.all & (~own.covers | enemy.covers_twice & ~own.covers_twice & own.attacks[KING])
    diagonal, straight = bb.once_and_twice(from_king[:4])[0], bb.once_and_twice(from_king[4:])[0]
    lines: list[Bits] = [bb.KNIGHT_REACH[bb.square_of(king)], diagonal, straight, diagonal | straight]
    pushes = bb.step(enemy.pieces[PAWN], enemy.forward) & own.empty & (enemy.covers | ~own.covers)
    forked_by_knight = bb.once_and_twice(bb.knight_jumps(king | queens | rooks | bishops & ~own.covers))[1]
    forked_by_pawn = bb.once_and_twice(bb.pawn_captures(own.all & ~pawns, own.forward))[1]
    stopped = bb.ahead(enemy.pieces[PAWN], enemy.forward)
    front = bb.ahead(pawns, own.forward)
    files = pawns | front | bb.ahead(pawns, enemy.forward)
    return Outlook(
        army=own,
        attacked=own.all & enemy.covers,
        loose=own.all & ~own.covers & ~king,
        in_danger=in_danger & ~king,
        pinned=pinned & own.all,
        checks=[lines[piece - 1] & enemy.attacks[piece] & safe for piece in (KNIGHT, BISHOP, ROOK, QUEEN)],
        forks=forked_by_knight & enemy.attacks[KNIGHT] & safe | forked_by_pawn & pushes,
        harried=bb.once_and_twice(bb.pawn_captures(pushes, enemy.forward))[0] & own.all & ~pawns,
        flights=own.attacks[KING] & ~own.all & ~enemy.covers,
        passed=pawns & ~(stopped | bb.step(stopped, 1) | bb.step(stopped, -1)),
        isolated=pawns & ~(bb.step(files, 1) | bb.step(files, -1)),
        doubled=pawns & front,
        files=files,
    )

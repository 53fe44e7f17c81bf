"""The legal moves of many positions at once, and the boards that they lead to."""

from dataclasses import dataclass

import numpy as np

from engine.moves import bitboards as bb
from engine.moves.bitboards import KING, KNIGHT, OURS, PAWN, ROOK, THEIRS, Bits, Flags, Ints
from engine.moves.decisions import Decisions

_CASTLINGS = np.array([[0x80, 0x60, 0x70, 0x40], [0x01, 0x0E, 0x1C, 0x04]], np.uint64).T[..., None]
"""For each wing: the rook, the squares that must be empty, those that must be safe, and the king's target."""
_KINDS = np.arange(6)[:, None]


@dataclass(frozen=True)
class Moves:
    """Moves of all positions in one run, those of a position side by side."""

    position: Ints
    piece: Ints
    origin: Ints
    target: Ints
    promotion: Ints
    """The new piece, or 0."""
    victim: Ints
    """The piece taken, or -1."""
    after: Bits
    """[8, moves]"""

    @property
    def codes(self) -> Ints:
        return self.origin | self.target << 6 | self.promotion << 12


def legal_moves(rows: Decisions) -> Moves:
    board = np.ascontiguousarray(rows["boards"][:, 0].T)
    passant = bb.SQUARE[rows["passant"]] * (rows["passant"] > 0)
    position, origin = bb.members(board[OURS])
    own = board.take(position, 1)
    piece = bb.piece_on(own, bb.SQUARE[origin])
    targets = _targets(own, piece, origin, passant[position])
    targets |= _castling_targets(board, rows["castling"])[position] * (piece == KING)
    mover, target = bb.members(targets)
    choices = np.where((piece[mover] == PAWN) & (target >= 56), 4, 1)
    mover, target = np.repeat(mover, choices), np.repeat(target, choices)
    promotes = np.repeat(choices > 1, choices)
    promotion = np.where(promotes, np.cumsum(promotes) % 4 + 1, 0)
    position, piece, origin = position[mover], piece[mover], origin[mover]
    after, victim = _play(np.take(board, position, axis=1), piece, origin, target, promotion)
    legal = np.flatnonzero(~_in_check(after))
    return Moves(
        position[legal],
        piece[legal],
        origin[legal],
        target[legal],
        promotion[legal],
        victim[legal],
        np.take(after, legal, axis=1),
    )


def play_chosen(rows: Decisions) -> tuple[Bits, Ints]:
    """The boards after the moves that were played, and the piece that each took, or -1."""
    board, codes = rows["boards"][:, 0].T.copy(), rows["played"].astype(np.int64)
    origin = codes & 63
    return _play(board, bb.piece_on(board, bb.SQUARE[origin]), origin, codes >> 6 & 63, codes >> 12)


def attackers(board: Bits, square: Ints, occupied: Bits) -> Bits:
    """The pieces of both sides, among `occupied`, that attack a square."""
    ranges = bb.RANGE.take(square, 1)
    pawns = board[PAWN] & (ranges[bb.THEIR_PAWN] & board[OURS] | ranges[PAWN] & board[THEIRS])
    aimed: Bits = pawns | bb.union(board[KNIGHT:OURS] & ranges[KNIGHT:OURS])
    return aimed & bb.sight(square, occupied) & occupied


def _in_check(board: Bits) -> Flags:
    king = bb.square_of(board[KING] & board[OURS])
    checked: Flags = attackers(board, king, board[OURS] | board[THEIRS]) & board[THEIRS] != 0
    return checked


def _targets(board: Bits, piece: Ints, origin: Ints, passant: Bits) -> Bits:
    empty = ~(board[OURS] | board[THEIRS])
    attacked = bb.reach(piece, origin, empty)
    pushed = bb.step(bb.SQUARE[origin], 8) & empty
    pushed |= bb.step(pushed & bb.RANK[2], 8) & empty
    targets: Bits = np.where(
        piece == PAWN, pushed | attacked & (board[THEIRS] | passant), attacked & ~board[OURS]
    )
    return targets


def _castling_targets(board: Bits, rights: Bits) -> Bits:
    rook, between, path, target = _CASTLINGS
    allowed = (rights & rook != 0) & ((board[OURS] | board[THEIRS]) & between == 0)
    if allowed.any():
        position, square = bb.members(bb.union(path * allowed))
        asked, unsafe = board.take(position, 1), np.zeros_like(rights)
        attacked = attackers(asked, square, asked[OURS] | asked[THEIRS]) & asked[THEIRS] != 0
        np.bitwise_or.at(unsafe, position, bb.SQUARE[square] * attacked)
        allowed &= unsafe & path == 0
    return bb.union(target * allowed)


def _play(board: Bits, piece: Ints, origin: Ints, target: Ints, promotion: Ints) -> tuple[Bits, Ints]:
    """Changes `board` in place."""
    left, reached = bb.SQUARE[origin], bb.SQUARE[target]
    passing = (piece == PAWN) & ((target - origin) % 8 != 0) & (board[THEIRS] & reached == 0)
    taken = np.where(passing, bb.step(reached, -8), reached)
    victim = bb.piece_on(board, taken)
    board &= ~(left | taken)
    landed = np.maximum(piece, promotion)
    board[:6] |= reached * (landed == _KINDS)
    stride = (target - origin) * (piece == KING)
    rook = np.uint64(0xA0) * (stride == 2) | np.uint64(0x09) * (stride == -2)
    board[ROOK] ^= rook
    board[OURS] ^= rook | reached
    return board, victim

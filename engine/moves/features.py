"""What the networks are told about each position and each of its legal moves.

The order of the features is part of the weights: after any change here, train again.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.moves import bitboards as bb
from engine.moves.attack_maps import Outlook, attack_maps
from engine.moves.bitboards import BISHOP, KING, KNIGHT, OURS, PAWN, QUEEN, ROOK, THEIRS, Bits, Floats, Ints
from engine.moves.clock import CLOCK_FEATURES, clock_features
from engine.moves.decisions import POOLS, RECENT, SPEEDS, Decisions
from engine.moves.exchange import VALUE, capture_gain
from engine.moves.legal import Moves, legal_moves

Columns = Iterator[NDArray[Any]]
Sides = tuple[Outlook, Outlook]

RATING_RANGE = (700, 2800)
"""Ratings outside are read as the nearest end, because the games hold too few to learn from."""
PLAYER_FEATURES = len(POOLS) + len(SPEEDS)
"""How many of a situation's features describe the player and not the board. They come first."""
_PLACE_SIZES = (6 * 64, 6 * 64, 6 * 225, 6 * 225, 6 * 225, 6 * 225)
PLACES = sum(_PLACE_SIZES)
_FILE, _RANK = np.arange(64) % 8, np.arange(64) // 8
_OFFSET = (_FILE[:, None] - _FILE + 7) * 15 + _RANK[:, None] - _RANK + 7
_DISTANCE = np.maximum(abs(_FILE[:, None] - _FILE), abs(_RANK[:, None] - _RANK)).astype(np.int8)
_CENTRALITY = (7 - abs(_FILE - 3.5) - abs(_RANK - 3.5)).astype(np.int8)


@dataclass(frozen=True)
class Features:
    moves: Moves
    slot: Ints
    """Each move's number within its position."""
    planes: NDArray[np.uint8]
    """[positions, planes * 64]: the board and the last moves."""
    situation: Floats
    """[positions, n]: the player, the material and the threats that stand."""
    geometry: NDArray[np.int8]
    """[n, moves]: what each move attacks, defends, wins and leaves."""
    places: Ints
    """[moves, 6]: rows of an embedding table, for the piece's squares, also as seen from the kings."""
    timing: Floats | None = None
    """[positions, CLOCK_FEATURES]"""

    @property
    def clock(self) -> Floats:
        return (
            np.zeros((len(self.planes), CLOCK_FEATURES), np.float32) if self.timing is None else self.timing
        )

    @property
    def player(self) -> Floats:
        return self.situation[:, :PLAYER_FEATURES]

    @property
    def most_moves(self) -> int:
        return int(self.slot.max()) + 1

    def padded(self, values: NDArray[Any], fill: float) -> NDArray[Any]:
        """[moves] to [positions, most moves]."""
        table = np.full((len(self.planes), self.most_moves), fill, values.dtype)
        table[self.moves.position, self.slot] = values
        return table

    def slots_of(self, codes: Ints) -> Ints:
        """Where one legal move of each position is."""
        slots: Ints = self.slot[self.moves.codes == codes[self.moves.position]]
        return slots


def describe(rows: Decisions) -> Features:
    """Every row must have a legal move."""
    moves = legal_moves(rows)
    boards = np.ascontiguousarray(rows["boards"].transpose(1, 2, 0))
    now, last, earlier = (attack_maps(board) for board in boards)
    after = attack_maps(moves.after)
    columns = [
        *_kind(moves),
        *_exchanges(moves, boards[0]),
        *_at_squares(moves, now, last, earlier, after),
        *_targets(moves, now, after),
        *_changes(moves.position, now, after),
        *_history(moves, rows, boards, now, last),
    ]
    geometry = np.empty((len(columns), len(moves.piece)), np.int8)
    for row, column in zip(geometry, columns, strict=True):
        row[:] = column.view(np.int8) if column.itemsize == 1 else column
    first = np.searchsorted(moves.position, np.arange(len(rows)))
    return Features(
        moves=moves,
        slot=np.arange(len(moves.piece)) - first[moves.position],
        planes=_planes(rows, now),
        situation=np.stack([*_player(rows), *_standing(rows, now, last, earlier)], 1, dtype=np.float32),
        geometry=geometry,
        places=_places(moves, rows, now),
        timing=clock_features(rows),
    )


def _by_piece(bits: Bits, side: Outlook, kinds: int = 5) -> Columns:
    return (bits & pieces != 0 for pieces in side.army.pieces[:kinds])


def _kind(moves: Moves) -> Columns:
    piece, origin, target = moves.piece, moves.origin, moves.target
    yield from (piece == kind for kind in range(6))
    yield from (moves.victim == kind for kind in range(5))
    yield from (moves.promotion == QUEEN, (moves.promotion > 0) & (moves.promotion < QUEEN))
    yield from ((piece == KING) & (target - origin == stride) for stride in (2, -2))
    rank, file = _RANK[target].astype(np.int8), np.minimum(_FILE, 7 - _FILE)[target].astype(np.int8)
    yield from (rank == each for each in range(8))
    yield from (file == each for each in range(4))
    advance = rank - _RANK[origin]
    yield from (advance, advance > 0, advance < 0, origin < 8, _DISTANCE[origin, target])
    yield _CENTRALITY[target] - _CENTRALITY[origin]
    for side in (OURS, THEIRS):
        king = bb.square_of(moves.after[KING] & moves.after[side])
        yield from (_DISTANCE[king, target], _DISTANCE[king, target] - _DISTANCE[king, origin])


def _exchanges(moves: Moves, board: Bits) -> Columns:
    after = moves.after
    lost = capture_gain(
        after, moves.target, np.maximum(moves.piece, moves.promotion), THEIRS, after[OURS] | after[THEIRS]
    )
    net = VALUE[moves.victim] - lost
    position, square = bb.members(board[OURS] & ~board[KING])
    held = np.take(board, position, axis=1)
    threat = np.zeros((board.shape[1], 64), np.int8)
    threat[position, square] = capture_gain(
        held, square, bb.piece_on(held, bb.SQUARE[square]), THEIRS, held[OURS] | held[THEIRS]
    )
    escaped, worst = threat[moves.position, moves.origin], threat.max(1)[moves.position]
    best = np.zeros(board.shape[1], np.int64)
    np.maximum.at(best, moves.position, net)
    yield from (net >= least for least in (-4, -2, -1, 0, 1, 2, 3, 5))
    yield from (escaped >= least for least in (1, 2, 4))
    yield from (
        net,
        lost > 0,
        worst - escaped,
        best[moves.position] - net,
        (net > 0) & (net == best[moves.position]),
    )


def _maps(sides: Sides) -> list[Bits]:
    return [bits for side in sides for bits in (*side.army.attacks, side.army.covers_twice)]


def _at_squares(moves: Moves, now: Sides, last: Sides, earlier: Sides, after: Sides) -> Columns:
    """The two squares of a move: who attacks them, what stands round them, and what just changed."""
    us, them = now
    pawns = [side.army.pieces[PAWN] for side in now]
    both = [
        us.files,
        them.files,
        them.army.covers,
        us.army.covers,
        last[1].army.covers,
        earlier[0].army.covers,
    ]
    both += [bb.step(bits, by) for bits in pawns for by in (1, -1, 8, -8, -16, -15, -17)]
    both += [bb.ahead(side.passed, by) for side in now for by in (8, -8)]
    guarded = bb.ahead(pawns[1], -8)
    both += [bb.step(guarded, 1) | bb.step(guarded, -1), bb.step(us.army.all, -8), bb.step(them.army.all, -8)]
    left = [*_maps(now), us.in_danger, us.pinned, us.harried, us.passed, us.isolated, us.doubled]
    left += [last[0].in_danger, earlier[0].in_danger]
    reached = [them.in_danger, them.loose, them.pinned, them.passed, them.forks, us.forks]
    reached += [earlier[1].in_danger, last[1].in_danger, bb.once_and_twice(us.checks)[0]]
    reached += [bb.once_and_twice(us.army.rays)[0], bb.once_and_twice(them.army.rays)[0]]
    for maps, square in ((both + left, moves.origin), (both + reached, moves.target)):
        yield from np.take(bb.spread(np.stack(maps)).reshape(len(maps), -1), moves.position * 64 + square, 1)
    target, mover = bb.SQUARE[moves.target], after[0]
    for bits in (*_maps(after), mover.in_danger, mover.pinned, mover.harried, mover.passed, mover.isolated):
        yield bits & target != 0


def _targets(moves: Moves, now: Sides, after: Sides) -> Columns:
    """What the piece itself attacks and defends, from its old square and from its new one."""
    us, them = after
    landed, empty = np.maximum(moves.piece, moves.promotion), us.army.empty
    old = bb.reach(moves.piece, moves.origin, now[0].army.empty[moves.position])
    new = bb.reach(landed, moves.target, empty)
    behind = bb.reach(landed, moves.target, empty | new) & ~new
    endangered = now[0].in_danger[moves.position]
    for reach in (old, new):
        yield from _by_piece(reach, them, 6)
        yield from _by_piece(reach, us)
        for bits in (
            them.loose,
            them.in_danger,
            them.pinned,
            them.passed,
            us.attacked,
            us.passed,
            endangered,
        ):
            yield bb.count(reach & bits)
        yield from (bb.count(reach & side.army.zone) for side in after)
        yield bb.count(reach & ~us.army.all & ~them.army.covers)
        yield bb.count(reach & ~us.army.all & ~(bb.RANK[0] | bb.RANK[1] | bb.RANK[2] | bb.RANK[3]))
    yield from _by_piece(new & them.in_danger, them)
    yield from _by_piece(behind, them, 6)
    yield from (behind & them.army.zone != 0, behind & them.loose != 0)
    yield from (new & bits != 0 for bits in (bb.once_and_twice(them.checks)[0], them.forks, us.forks))
    yield bb.count(new & (them.in_danger | them.army.pieces[KING])) > 1
    checked = them.attacked & them.army.pieces[KING] != 0
    yield checked & (them.flights == 0) & (bb.SQUARE[moves.target] & us.in_danger == 0)


def _measures(side: Outlook, enemy: Outlook) -> Columns:
    army, hostile = side.army, enemy.army
    room = ~army.all & ~hostile.attacks[PAWN]
    yield from (bb.count(army.attacks[piece] & room) for piece in (KNIGHT, BISHOP, ROOK, QUEEN))
    for bits in (side.flights, side.loose, side.in_danger, side.pinned, side.harried, side.forks):
        yield bb.count(bits)
    yield from (bb.count(bits) for bits in (side.passed, side.isolated, side.doubled))
    yield from (bb.count(army.zone & bits) for bits in (hostile.covers, army.pieces[PAWN]))
    yield bb.count(army.zone & hostile.covers_twice & ~army.covers_twice)
    yield bb.count(army.pieces[ROOK] & army.attacks[ROOK])
    yield bb.count(side.checks[QUEEN - 1] & army.zone)
    yield from (bb.count(bits) for bits in side.checks)


def _changes(position: Ints, now: Sides, after: Sides) -> Columns:
    """Threats made, met and left standing, and how much freer or safer each side is."""
    for own in (0, 1):
        old, new = now[own], after[own]
        was_in_danger = old.in_danger[position]
        yield from _by_piece(new.in_danger & ~was_in_danger, new)
        yield from _by_piece(new.in_danger & was_in_danger, new)
        yield from _by_piece(new.in_danger & new.loose, new)
        yield from _by_piece(was_in_danger & ~new.in_danger, new)
        yield from _by_piece(new.attacked & ~old.attacked[position], new, 6)
        for before, later in zip(_measures(old, now[1 - own]), _measures(new, after[1 - own]), strict=True):
            yield later - before[position]
        yield from (bb.count(new.flights), new.forks != 0, new.checks[QUEEN - 1] & new.army.zone != 0)
        yield new.pinned & new.in_danger != 0


def _history(moves: Moves, rows: Decisions, boards: Bits, now: Sides, last: Sides) -> Columns:
    """Players recapture, follow up their last move, and seldom play what they passed over a move ago."""
    position, origin, target = moves.position, moves.origin, moves.target
    recent = rows["recent"].astype(np.int64).T
    for ago in range(RECENT):
        known = (recent[ago] > 0)[position]
        left, reached = (recent[ago] & 63)[position], (recent[ago] >> 6 & 63)[position]
        yield from (known & (target == reached), known & (target == left))
        if ago % 2:
            yield known & (origin == reached)
        if ago < 2:
            yield from (known * (8 - _DISTANCE[reached, square]) for square in (origin, target))
    empty = now[0].army.empty
    here, there = bb.SQUARE[origin], bb.SQUARE[target]
    seen = bb.reach(moves.piece, target, empty[position] | here)
    for ago, forward in enumerate((-8, 8)):
        known, square = recent[ago] > 0, recent[ago] >> 6 & 63
        its_reach = (bb.reach(bb.piece_on(boards[0], bb.SQUARE[square]), square, empty, forward) * known)[
            position
        ]
        yield from (its_reach & here != 0, its_reach & there != 0, its_reach & seen & ~empty[position] != 0)
        yield seen & (bb.SQUARE[square] * known)[position] != 0
    fresh = (now[0].attacked & ~last[0].attacked)[position]
    yield from (seen & fresh != 0, seen & (now[1].attacked & ~last[1].attacked)[position] != 0)
    ours, theirs = boards[2, OURS][position], boards[2, THEIRS][position]
    could = bb.reach(moves.piece, origin, ~(ours | theirs)) & there & ~ours != 0
    could &= (ours & here != 0) & (recent[1] > 0)[position]
    yield from (could, could & (theirs & there != 0), boards[1, OURS][position] & there != 0)


def _planes(rows: Decisions, now: Sides) -> NDArray[np.uint8]:
    recent = rows["recent"].T
    planes = [bits for side in now for bits in side.army.pieces]
    planes += [bb.SQUARE[recent[ago] >> by & 63] * (recent[ago] > 0) for ago in (0, 1) for by in (0, 6)]
    return bb.spread(np.stack(planes, 1)).reshape(len(rows), -1)


def _player(rows: Decisions) -> Columns:
    rating = np.clip(rows["rating"], *RATING_RANGE).astype(np.float32)
    # A straight line and one bend: any finer, and the network would tell its few big archives by rating.
    yield from ((rating - 1700) / 400, np.maximum(rating - 1900, 0) / 400)
    yield from (rows["pool"] == pool for pool in range(1, len(POOLS)))
    yield from (rows["speed"] == speed for speed in range(1, len(SPEEDS)))


def _standing(rows: Decisions, now: Sides, last: Sides, earlier: Sides) -> Columns:
    yield from (rows["white"], rows["recent"][:, 0] > 0, np.minimum(rows["quiet_plies"], 20) / 10)
    yield from (rows["castling"] & bb.SQUARE[square] != 0 for square in (0, 7, 56, 63))
    yield from (rows["recent"][:, 0] >> 6 == rows["recent"][:, 1] >> 6,)
    leads = [
        sum(
            VALUE[piece] * (bb.count(us.army.pieces[piece]) - bb.count(them.army.pieces[piece]))
            for piece in range(5)
        )
        for us, them in (now, last, earlier)
    ]
    yield from (
        np.tanh(lead / 4) for lead in (leads[0], leads[0] - leads[1], leads[0] - leads[2], leads[2] / 3)
    )
    for own, side in enumerate(now):
        yield from (bb.count(side.army.pieces[piece]) / most for piece, most in enumerate((4, 1, 1, 1, 1)))
        yield from _by_piece(side.in_danger | side.attacked & side.army.pieces[KING], side, 6)
        yield from _by_piece(side.in_danger & ~last[own].in_danger, side)
        yield from (np.log1p(measure, dtype=np.float32) / 2 for measure in _measures(side, now[1 - own]))


def _places(moves: Moves, rows: Decisions, now: Sides) -> Ints:
    piece, target = moves.piece, moves.target
    kings = [bb.square_of(side.army.pieces[KING])[moves.position] for side in now]
    last = (rows["recent"][:, 0] >> 6 & 63)[moves.position]
    offsets = [piece * 225 + _OFFSET[square, target] for square in (moves.origin, *kings, last)]
    offsets[3] = offsets[3] * (rows["recent"][:, 0] > 0)[moves.position]
    places: Ints = np.stack([piece * 64 + moves.origin, piece * 64 + target, *offsets], 1)
    places += np.cumsum((0, *_PLACE_SIZES[:-1]))
    return places

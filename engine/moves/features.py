"""What the networks are told about each position and each of its legal moves.

The order of the features is part of the weights: after any change here, train again.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.moves import bitboards as bb
from engine.moves.attack_maps import SWAPPED, Outlook, outlooks
from engine.moves.bitboards import (
    KING,
    KNIGHT,
    OURS,
    PAWN,
    QUEEN,
    ROOK,
    THEIRS,
    Bits,
    Flags,
    Floats,
    Ints,
)
from engine.moves.clock import CLOCK_FEATURES, clock_features
from engine.moves.decisions import POOLS, RECENT, SPEEDS, Decisions
from engine.moves.exchange import VALUE, capture_gain
from engine.moves.legal import Moves, legal_moves

Columns = Iterator[NDArray[Any]]
"""Each is one feature, or a stack of several."""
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
_FIRST_PLACES = np.cumsum((0, *_PLACE_SIZES[:-1]))
_OUR_HALF = bb.union(bb.RANK[:4])
_CORNERS = bb.SQUARE[[0, 7, 56, 63], None]
_NUMBERS = np.arange(8)[:, None]
_ON_ARRIVAL = np.concatenate([_NUMBERS == _RANK, _NUMBERS[:4] == np.minimum(_FILE, 7 - _FILE)])
"""[12, 64]: a square's rank, and how far its file is from the edge."""
_GAINS, _ESCAPES = (np.array(least, np.int8)[:, None] for least in ((-4, -2, -1, 0, 1, 2, 3, 5), (1, 2, 4)))
_USUAL_COUNTS = np.array([4, 1, 1, 1, 1])[:, None]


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
    count, position = len(rows), moves.position
    maps = outlooks(np.concatenate([*boards, moves.after], 1))
    spans = (slice(count), slice(count, 2 * count), slice(2 * count, 3 * count), slice(3 * count, None))
    now, last, earlier, after = ((maps.part(0, span), maps.part(1, span)) for span in spans)
    measures = _measures(maps)
    geometry = [
        *_kind(moves),
        *_exchanges(moves, boards[0]),
        *_at_squares(moves, now, last, earlier, after),
        *_targets(moves, now, after),
        *_changes(position, now, after, measures[..., spans[3]] - measures.take(position, 2)),
        *_history(moves, rows, boards, now, last),
    ]
    situation = [
        *_player(rows),
        *_standing(rows, now, last, maps.army.pieces[..., : 3 * count], measures[..., :count]),
    ]
    return Features(
        moves=moves,
        slot=np.arange(len(position)) - position.searchsorted(np.arange(count))[position],
        planes=_planes(rows, now),
        situation=np.ascontiguousarray(_stacked(situation, np.float32).T),
        geometry=_stacked(geometry, np.int8),
        places=_places(moves, rows, now),
        timing=clock_features(rows),
    )


def _stacked(columns: list[NDArray[Any]], kind: type[np.generic]) -> NDArray[Any]:
    # Flags seen as bytes are copied, which is faster than converting them.
    stacks = [
        (each.view(np.int8) if each.itemsize == 1 else each).reshape(-1, each.shape[-1]) for each in columns
    ]
    return np.concatenate(stacks, dtype=kind, casting="unsafe")


def _by_piece(bits: Bits, side: Outlook, kinds: int = 5) -> Flags:
    found: Flags = bits & side.army.pieces[:kinds] != 0
    return found


def _kind(moves: Moves) -> Columns:
    piece, origin, target = moves.piece, moves.origin, moves.target
    yield from (piece == _NUMBERS[:6], moves.victim == _NUMBERS[:5])
    yield from (moves.promotion == QUEEN, (moves.promotion > 0) & (moves.promotion < QUEEN))
    stride = (target - origin) * (piece == KING)
    yield from (stride == 2, stride == -2, _ON_ARRIVAL.take(target, 1))
    advance = (target >> 3) - (origin >> 3)
    yield from (advance, advance > 0, advance < 0, origin < 8, _DISTANCE.take(origin * 64 + target))
    yield _CENTRALITY[target] - _CENTRALITY[origin]
    for king in bb.square_of(moves.after[KING] & moves.after[OURS:]) * 64:
        distance = _DISTANCE.take(king + target)
        yield from (distance, distance - _DISTANCE.take(king + origin))


def _exchanges(moves: Moves, board: Bits) -> Columns:
    position, square = bb.members(board[OURS] & ~board[KING])
    held = board.take(position, 1)
    # What is lost on each move's new square, then on the square of each piece as it stands.
    boards, squares = np.concatenate([moves.after, held], 1), np.concatenate([moves.target, square])
    standing = np.concatenate(
        [np.maximum(moves.piece, moves.promotion), bb.piece_on(held, bb.SQUARE[square])]
    )
    losses = capture_gain(boards, squares, standing, THEIRS, boards[OURS] | boards[THEIRS])
    lost = losses[: len(moves.piece)]
    net = (VALUE[moves.victim] - lost).astype(np.int8)
    threat = np.zeros((board.shape[1], 64), np.int8)
    threat[position, square] = losses[len(lost) :]
    escaped, worst = threat[moves.position, moves.origin], threat.max(1)[moves.position]
    gains = np.zeros(board.shape[1], np.int8)
    np.maximum.at(gains, moves.position, net)
    best = gains[moves.position]
    yield from (
        net >= _GAINS,
        escaped >= _ESCAPES,
        net,
        lost > 0,
        worst - escaped,
        best - net,
        (net > 0) & (net == best),
    )


def _at_squares(moves: Moves, now: Sides, last: Sides, earlier: Sides, after: Sides) -> Columns:
    """The two squares of a move: who attacks them, what stands round them, and what just changed."""
    us, them = now
    both = [
        us.files,
        them.files,
        them.army.covers,
        us.army.covers,
        last[1].army.covers,
        earlier[0].army.covers,
    ]
    both += [bb.step(side.army.pieces[PAWN], (1, -1, 8, -8, -16, -15, -17)) for side in now]
    both += [bb.ahead(np.array([us.passed, us.passed, them.passed, them.passed]), (8, -8, 8, -8))]
    both += [bb.beside(bb.ahead(them.army.pieces[PAWN], -8)), *(bb.step(side.army.all, -8) for side in now)]
    left = [us.army.attacks, us.army.covers_twice, them.army.attacks, them.army.covers_twice]
    left += [us.in_danger, us.pinned, us.harried, us.passed, us.isolated, us.doubled]
    left += [last[0].in_danger, earlier[0].in_danger]
    reached = [them.in_danger, them.loose, them.pinned, them.passed, them.forks, us.forks]
    reached += [
        earlier[1].in_danger,
        last[1].in_danger,
        bb.union(us.checks),
        us.army.slides,
        them.army.slides,
    ]
    for maps, square in ((both + left, moves.origin), (both + reached, moves.target)):
        spread = bb.spread(_stacked(maps, np.uint64)).view(np.int8)
        yield spread.reshape(len(spread), -1).take(moves.position * 64 + square, 1)
    target, mover = bb.SQUARE[moves.target], after[0]
    arrived = [bits for side in after for bits in (side.army.attacks, side.army.covers_twice)]
    arrived += [mover.in_danger, mover.pinned, mover.harried, mover.passed, mover.isolated]
    yield from (bits & target != 0 for bits in arrived)


def _targets(moves: Moves, now: Sides, after: Sides) -> Columns:
    """What the piece itself attacks and defends, from its old square and from its new one."""
    us, them = after
    landed, empty = np.maximum(moves.piece, moves.promotion), us.army.empty
    old = bb.reach(moves.piece, moves.origin, now[0].army.empty[moves.position])
    new = bb.reach(landed, moves.target, empty)
    behind = bb.reach(landed, moves.target, empty | new) & ~new
    counted = [them.loose, them.in_danger, them.pinned, them.passed, us.attacked, us.passed]
    counted += [now[0].in_danger[moves.position], us.army.zone, them.army.zone]
    sets = np.array([*counted, ~(us.army.all | them.army.covers), ~(us.army.all | _OUR_HALF)])
    for reach in (old, new):
        yield from (_by_piece(reach, them, 6), _by_piece(reach, us), bb.count(reach & sets))
    yield from (_by_piece(new & them.in_danger, them), _by_piece(behind, them, 6))
    yield from (behind & them.army.zone != 0, behind & them.loose != 0)
    yield from (new & bits != 0 for bits in (bb.union(them.checks), them.forks, us.forks))
    yield bb.count(new & (them.in_danger | them.army.pieces[KING])) > 1
    checked = them.attacked & them.army.pieces[KING] != 0
    yield checked & (them.flights == 0) & (bb.SQUARE[moves.target] & us.in_danger == 0)


def _measures(both: Outlook) -> NDArray[np.int8]:
    """[measures, 2, positions]: how free and how safe each side is."""
    army, hostile = both.army, both.army.part(SWAPPED)
    sets = [*army.attacks[KNIGHT:KING] & ~(army.all | hostile.attacks[PAWN])]
    sets += [both.flights, both.loose, both.in_danger, both.pinned, both.harried, both.forks]
    sets += [
        both.passed,
        both.isolated,
        both.doubled,
        army.zone & hostile.covers,
        army.zone & army.pieces[PAWN],
    ]
    sets += [army.zone & hostile.covers_twice & ~army.covers_twice, army.pieces[ROOK] & army.attacks[ROOK]]
    sets += [both.checks[QUEEN - 1] & army.zone, *both.checks]
    return np.array([bb.count(bits) for bits in sets])


def _changes(position: Ints, now: Sides, after: Sides, measures: NDArray[np.int8]) -> Columns:
    """Threats made, met and left standing, and how much freer or safer each side is."""
    for own in (0, 1):
        old, new = now[own], after[own]
        was, danger = old.in_danger[position], new.in_danger
        for bits in (danger & ~was, danger & was, danger & new.loose, was & ~danger):
            yield _by_piece(bits, new)
        yield from (_by_piece(new.attacked & ~old.attacked[position], new, 6), measures[:, own])
        yield from (bb.count(new.flights), new.forks != 0, new.checks[QUEEN - 1] & new.army.zone != 0)
        yield new.pinned & danger != 0


def _history(moves: Moves, rows: Decisions, boards: Bits, now: Sides, last: Sides) -> Columns:
    """Players recapture, follow up their last move, and seldom play what they passed over a move ago."""
    position, origin, target = moves.position, moves.origin, moves.target
    recent = rows["recent"].T.astype(np.int64)
    known, square = recent > 0, recent >> 6 & 63
    left, reached = (np.where(known, each, -1).take(position, 1) for each in (recent & 63, square))
    follows, returns, again = target == reached, target == left, origin == reached
    for ago in range(RECENT):
        yield from (follows[ago], returns[ago])
        if ago % 2:
            yield again[ago]
        if ago < 2:
            yield (reached[ago] >= 0) * (8 - _DISTANCE.take(reached[ago] * 64 + [origin, target]))
    empty = now[0].army.empty
    here, there, occupied = bb.SQUARE[origin], bb.SQUARE[target], ~empty[position]
    seen = bb.reach(moves.piece, target, ~occupied | here)
    for ago, pawn in enumerate((bb.THEIR_PAWN, PAWN)):
        bits = bb.SQUARE[square[ago]] * known[ago]
        piece = bb.piece_on(boards[0], bits)
        its_reach = bb.reach(np.where(piece == PAWN, pawn, piece), square[ago], empty)[position]
        yield from (its_reach & here != 0, its_reach & there != 0, its_reach & seen & occupied != 0)
        yield seen & bits[position] != 0
    yield from (seen & (now[side].attacked & ~last[side].attacked)[position] != 0 for side in (0, 1))
    ours, theirs = boards[2, OURS:].take(position, 1)
    could = bb.reach(moves.piece, origin, ~(ours | theirs)) & there & ~ours != 0
    could &= (ours & here != 0) & known[1][position]
    yield from (could, could & (theirs & there != 0), boards[1, OURS][position] & there != 0)


def _planes(rows: Decisions, now: Sides) -> NDArray[np.uint8]:
    recent = rows["recent"].T
    planes = [side.army.pieces for side in now]
    planes += [bb.SQUARE[recent[ago] >> by & 63] * (recent[ago] > 0) for ago in (0, 1) for by in (0, 6)]
    return bb.spread(_stacked(planes, np.uint64).T).reshape(len(rows), -1)


def _player(rows: Decisions) -> Columns:
    rating = np.clip(rows["rating"], *RATING_RANGE).astype(np.float32)
    # A straight line and one bend: any finer, and the network would tell its few big archives by rating.
    yield from ((rating - 1700) / 400, np.maximum(rating - 1900, 0) / 400)
    yield from (rows["pool"] == _NUMBERS[1 : len(POOLS)], rows["speed"] == _NUMBERS[1 : len(SPEEDS)])


def _standing(rows: Decisions, now: Sides, last: Sides, pieces: Bits, measures: NDArray[np.int8]) -> Columns:
    """`pieces` are those of the present boards, then of the last ones, then of those before."""
    yield from (rows["white"], rows["recent"][:, 0] > 0, np.minimum(rows["quiet_plies"], 20) / 10)
    yield from (rows["castling"] & _CORNERS != 0, rows["recent"][:, 0] >> 6 == rows["recent"][:, 1] >> 6)
    counts = bb.count(pieces[:KING])
    lead, last_lead, earlier_lead = (VALUE[:KING] @ (counts[:, 0] - counts[:, 1])).reshape(3, -1)
    yield np.tanh(np.array([lead, lead - last_lead, lead - earlier_lead, earlier_lead / 3]) / 4)
    for own, side in enumerate(now):
        yield counts[:, own, : len(rows)] / _USUAL_COUNTS
        yield _by_piece(side.in_danger | side.attacked & side.army.pieces[KING], side, 6)
        yield _by_piece(side.in_danger & ~last[own].in_danger, side)
        yield np.log1p(measures[:, own], dtype=np.float32) / 2


def _places(moves: Moves, rows: Decisions, now: Sides) -> Ints:
    piece, target = moves.piece, moves.target
    kings = [bb.square_of(side.army.pieces[KING])[moves.position] for side in now]
    last = (rows["recent"][:, 0] >> 6 & 63)[moves.position]
    offsets = [piece * 225 + _OFFSET.take(square * 64 + target) for square in (moves.origin, *kings, last)]
    offsets[3] = offsets[3] * (rows["recent"][:, 0] > 0)[moves.position]
    places: Ints = np.stack([piece * 64 + moves.origin, piece * 64 + target, *offsets], 1)
    places += _FIRST_PLACES
    return places

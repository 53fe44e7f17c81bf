"""What makes an answer hard to find, as numbers: the move model's odds along it, and its kinds of move."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import chess
import numpy as np

from engine.drills.point import mates_in_one
from engine.material import VALUE, after, exchange_gain, value_at
from engine.moves import forward
from engine.moves.bitboards import Floats
from engine.moves.decisions import Seat, game_decisions, move_code
from engine.moves.features import describe
from engine.moves.model import shipped_weights

RATINGS = (900, 2100)
LONGEST = 11
"""Plies that are looked at. A longer answer is hard enough by then."""
RAREST = 1e-4


@dataclass(frozen=True)
class Task:
    fen: str
    line: Sequence[str]
    """A full answer in UCI, ending with a move of the solver's."""
    accepted: Collection[str] = ()
    """Other first moves that count."""


def features_of(task: Task) -> Floats:
    start, moves = chess.Board(task.fen), [chess.Move.from_uci(move) for move in task.line[:LONGEST]]
    boards = [after(start, *moves[:ply]) for ply in range(len(moves))]
    right = [{move.uci(), *mates_in_one(board)} for board, move in zip(boards, moves, strict=True)]
    right[0].update(task.accepted)
    weak, strong = _odds(start, moves, right)
    own = np.array([_kind_of(boards[ply], moves[ply]) for ply in range(0, len(moves), 2)])
    rest = [
        np.log(len(own)),
        len(own) == 1,
        after(start, *moves).is_checkmate(),
        start.is_check(),
        start.occupied.bit_count() / 16,
        np.tanh(_material(start) / 5),
        np.tanh((_material(after(start, *moves), start.turn) - _material(start)) / 5),
        np.log1p(start.legal_moves.count()),
        np.log1p(sum(map(start.gives_check, start.legal_moves))),
        np.log1p(len(list(start.generate_legal_captures()))),
    ]
    return np.concatenate(
        [_summary(weak), _summary(strong), own[0], own[-1], own.sum(0), rest], dtype=np.float32
    )


def _odds(start: chess.Board, moves: Sequence[chess.Move], right: Sequence[set[str]]) -> list[Floats]:
    """For each of RATINGS, [plies, 2]: the log chance of a right move, and the entropy of the choice."""
    seats = [Seat(rating, "lichess", "rapid") for rating in RATINGS]
    rows = np.concatenate([game_decisions(start, moves, seat, seat)[:-1] for seat in seats])
    features = describe(rows)
    logs = forward.log_softmax(forward.policy_logits(shipped_weights(), features))
    codes, shares = features.padded(features.moves.codes, 0), np.exp(logs)
    found = [
        shares[at, np.isin(codes[at], [move_code(chess.Move.from_uci(one), white) for one in wanted])].sum()
        for at, (wanted, white) in enumerate(zip([*right] * len(seats), rows["white"], strict=True))
    ]
    both = np.column_stack([np.log(np.maximum(found, RAREST)), -(shares * logs).sum(1)])
    return np.split(both, len(seats))


def _summary(odds: Floats) -> Floats:
    """The odds are given on two scales, since both 1% against 10% and 90% against 99% matter."""
    own, replies, doubt = odds[::2, 0], odds[1::2, 0], odds[::2, 1]
    logs = np.array([own[0], own[-1], own.min(), own.sum(), own[1:].sum(), replies.sum()])
    return np.concatenate([np.log1p(-logs), np.log(1e-2 - logs), [doubt[0], doubt.sum()]])


def _kind_of(board: chess.Board, move: chess.Move) -> list[float]:
    gain, piece = exchange_gain(board, move), board.piece_type_at(move.from_square)
    ahead = (chess.square_rank(move.to_square) - chess.square_rank(move.from_square)) * (
        1 if board.turn else -1
    )
    check, capture = board.gives_check(move), board.is_capture(move)
    greediest = max((exchange_gain(board, one) for one in board.generate_legal_captures()), default=0)
    return [
        check,
        capture,
        not (check or capture),
        gain < 0,
        np.tanh(gain / 4),
        np.tanh((greediest - max(gain, 0)) / 4),
        min(value_at(board, move.to_square), 9) / 9,
        ahead < 0,
        chess.square_distance(move.from_square, move.to_square) / 4,
        *(piece == kind for kind in chess.PIECE_TYPES),
    ]


def _material(board: chess.Board, side: chess.Color | None = None) -> int:
    """The lead in pawns of `side`, by default the one to move."""
    side = board.turn if side is None else side
    return sum(VALUE[one.piece_type] * (1 if one.color == side else -1) for one in board.piece_map().values())

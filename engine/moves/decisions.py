"""A player's turn as one row of an array: the position from their side, and what led to it."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import chess
import numpy as np
from numpy.typing import NDArray

from engine.moves.bitboards import OURS, THEIRS
from engine.moves.clock import UNKNOWN, Allowance, set_clocks

POOLS = ("unknown", "lichess", "chesscom", "other")
"""Whose ratings these are: 1500 is a different player on each."""
SPEEDS = ("unknown", "bullet", "blitz", "rapid", "classical", "daily")
USUAL_RATING = 1500
RECENT = 6
"""Plies that a row remembers."""
OPENING_PLIES = 10
HURRIED_SECONDS = 30
LATEST_START = 10_000
"""Plies. A FEN may claim any move number."""
UNPLAYED = 0
"""The code of a1a1, for a turn whose move is still to come."""

DECISION = np.dtype(
    [
        ("boards", "<u8", (3, 8)),  # Now, one ply ago and two plies ago.
        ("castling", "<u8"),
        ("player", "<u8"),
        ("game", "<u8"),
        ("base", "<f4"),  # The time control in seconds; 0 where unknown.
        ("bonus", "<f4"),
        ("left", "<f4"),  # Seconds on each clock before the move.
        ("their_left", "<f4"),
        ("spent", "<f4"),  # On the move. It is to be predicted, so it is no input.
        ("chances", "<f4", (4,)),  # The mover's win chance two plies ago, one ago, now, and after the move.
        ("recent", "<u2", (RECENT,)),  # Move codes, newest first; 0 where unknown.
        ("played", "<u2"),
        ("ply", "<u2"),
        ("rating", "<u2"),
        ("passant", "u1"),  # 0 for none.
        ("quiet_plies", "u1"),
        ("pool", "u1"),
        ("speed", "u1"),
        ("white", "?"),
        ("hurried", "?"),
    ]
)
Decisions = NDArray[Any]
_FLIP = 56 | 56 << 6


@dataclass(frozen=True)
class Seat:
    """The player to move: their rating, whose rating it is, and the game's speed."""

    rating: int = USUAL_RATING
    pool: str = "unknown"
    speed: str = "unknown"
    player: str = ""
    """The same for all of one person's games."""


def identity(text: str) -> int:
    return int.from_bytes(hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest())


def move_code(move: chess.Move, white: bool) -> int:
    """A move's squares and promotion as one number, with Black's moves turned to play up the board."""
    code = move.from_square | move.to_square << 6 | (move.promotion - 1 if move.promotion else 0) << 12
    return code if white else code ^ _FLIP


def move_of(code: int, white: bool) -> chess.Move:
    code = code if white else code ^ _FLIP
    return chess.Move(code & 63, code >> 6 & 63, (code >> 12) + 1 if code >> 12 else None)


def game_decisions(
    start: chess.Board,
    moves: Sequence[chess.Move],
    white: Seat,
    black: Seat,
    clocks: Sequence[float | None] = (),
    allowance: Allowance | None = None,
    chances: Sequence[float | None] = (),
) -> Decisions:
    """One row before each move, and a last one for the final position.

    `clocks` are read after each ply. `chances` are White's win chances, at the start and after each ply.
    """
    board = start.copy(stack=False)
    states = [_state(board)]
    for move in moves:
        board.push(move)
        states.append(_state(board))
    table = np.array(states, np.uint64)
    rows = np.zeros(len(table), DECISION)
    turns = np.arange(len(rows))
    rows["ply"] = min(start.ply(), LATEST_START) + 1 + turns
    rows["white"] = (turns % 2 == 0) == start.turn
    rows["boards"] = table[np.maximum(turns[:, None] - np.arange(3), 0), :8]
    rows["castling"], rows["passant"], rows["quiet_plies"] = table[:, 8:].T
    codes = np.array([*(move_code(move, True) for move in moves), *[UNPLAYED] * (RECENT + 1)], np.uint16)
    rows["played"] = codes[: len(rows)]
    rows["recent"] = codes[turns[:, None] - 1 - np.arange(RECENT)]
    rows["game"] = identity(codes.tobytes().hex())
    # A move was made with little time left if the clock was low before it or after it.
    low = np.array([left is not None and left < HURRIED_SECONDS for left in clocks[: len(moves)]], bool)
    rows["hurried"][: len(low)] = low
    rows["hurried"][2 : len(low)] |= low[:-2]
    set_clocks(rows, clocks, allowance)
    _set_chances(rows, chances)
    for seat, own in ((white, rows["white"]), (black, ~rows["white"])):
        rows["rating"][own], rows["player"][own] = seat.rating, identity(seat.player)
        rows["pool"][own], rows["speed"][own] = POOLS.index(seat.pool), SPEEDS.index(seat.speed)
    _turn_round(rows, ~rows["white"])
    return rows


def decision_at(board: chess.Board, seat: Seat) -> Decisions:
    """The one row of the turn now due, remembering what the board's move stack holds."""
    recent = board.copy(stack=RECENT)
    return game_decisions(recent.root(), recent.move_stack, seat, seat)[-1:]


def board_of(row: Any) -> chess.Board:
    """A row's position as its player sees it, so with White to move."""
    board = chess.Board.empty()
    bits = row["boards"][0].tolist()
    board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings = bits[:6]
    board.occupied_co = [bits[THEIRS], bits[OURS]]
    board.occupied = bits[OURS] | bits[THEIRS]
    board.castling_rights = int(row["castling"])
    board.ep_square = int(row["passant"]) or None
    board.halfmove_clock = int(row["quiet_plies"])
    board.fullmove_number = (int(row["ply"]) + 1) // 2
    return board


def unhurried(rows: Decisions) -> NDArray[np.bool_]:
    """Moves that were played, outside bullet and with time on the clock."""
    found: NDArray[np.bool_] = rows["played"] != UNPLAYED
    calm: NDArray[np.bool_] = found & ~rows["hurried"] & (rows["speed"] != SPEEDS.index("bullet"))
    return calm


def scorable(rows: Decisions) -> NDArray[np.bool_]:
    """The decisions that a move model is judged on."""
    past_opening: NDArray[np.bool_] = rows["ply"] > OPENING_PLIES
    return unhurried(rows) & past_opening


def _state(board: chess.Board) -> tuple[int, ...]:
    return (
        *(board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings),
        *(board.occupied_co[chess.WHITE], board.occupied_co[chess.BLACK], board.clean_castling_rights()),
        *(board.ep_square or 0, min(board.halfmove_clock, 99)),
    )


def _set_chances(rows: Decisions, chances: Sequence[float | None]) -> None:
    padded = np.full(len(rows) + 3, np.nan)
    known = chances[: len(rows)]
    padded[2 : 2 + len(known)] = np.array(known, float)
    whites = padded[np.arange(len(rows))[:, None] + np.arange(4)]
    rows["chances"] = np.nan_to_num(np.where(rows["white"][:, None], whites, 100 - whites), nan=UNKNOWN)


def _turn_round(rows: Decisions, black: NDArray[np.bool_]) -> None:
    rows["boards"][black] = rows["boards"][black].byteswap()[:, :, [0, 1, 2, 3, 4, 5, THEIRS, OURS]]
    rows["castling"][black] = rows["castling"][black].byteswap()
    for name, flip in (("passant", 56), ("played", _FLIP), ("recent", _FLIP)):
        values = rows[name][black]
        rows[name][black] = np.where(values, values ^ flip, 0)

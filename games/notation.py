"""Positions and lines in the form that the board on a page shows them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

import chess

from games.fen import read_fen
from games.record import GameRecord
from translations import _


@dataclass(frozen=True)
class Step:
    """A move, and the position that it leads to."""

    uci: str
    san: str
    number: str
    """The move's number: 12. for White and 12... for Black."""
    fen: str
    check: str | None
    """The square of the king that it puts in check."""

    @property
    def label(self) -> str:
        return f"{self.number} {self.san}"


def steps(fen: str, moves: Iterable[str]) -> list[Step]:
    board = chess.Board(fen)
    return [play(board, chess.Move.from_uci(uci)) for uci in moves]


def play(board: chess.Board, move: chess.Move) -> Step:
    number = f"{board.fullmove_number}{'.' if board.turn else '...'}"
    san = board.san_and_push(move)
    king = board.king(board.turn)
    check = chess.square_name(king) if king is not None and board.is_check() else None
    return Step(move.uci(), san, number, _fen(board), check)


@lru_cache(maxsize=4096)
def step_from(fen: str, uci: str) -> Step:
    """One move of an opening. The lines of a repertoire share most of theirs."""
    return play(chess.Board(fen), chess.Move.from_uci(uci))


def opening_steps(moves: Iterable[str]) -> list[Step]:
    played: list[Step] = []
    for uci in moves:
        played.append(step_from(played[-1].fen if played else chess.STARTING_FEN, uci))
    return played


def _fen(board: chess.Board) -> str:
    """What `board.fen()` gives, without asking each square for its piece."""
    squares = ["1"] * 64
    kinds = board.pawns, board.knights, board.bishops, board.rooks, board.queens, board.kings
    for symbols, side in (("pnbrqk", chess.BLACK), ("PNBRQK", chess.WHITE)):
        for symbol, pieces in zip(symbols, kinds, strict=True):
            for square in chess.scan_reversed(pieces & board.occupied_co[side]):
                squares[square] = symbol
    placement = "/".join(["".join(squares[rank : rank + 8]) for rank in range(56, -1, -8)])
    for empty in range(8, 1, -1):
        placement = placement.replace("1" * empty, str(empty))
    target = board.ep_square
    passant = chess.square_name(target) if target is not None and board.has_legal_en_passant() else "-"
    turn, counters = "w" if board.turn else "b", f"{board.halfmove_clock} {board.fullmove_number}"
    return f"{placement} {turn} {board.castling_xfen()} {passant} {counters}"


def legal_steps(board: chess.Board) -> list[Step]:
    """Every legal move with its result, so that the page needs no rules of its own."""
    return [play(board.copy(stack=False), move) for move in board.legal_moves]


def board_after(fen: str, moves: Iterable[str] = (), *, teaching: bool = False) -> chess.Board:
    """The board after moves in UCI. Raises ValueError, with a sentence for the user, unless all are legal.

    `teaching` allows what a lesson shows and no game has: a missing king, and a pass (0000).
    """
    board = read_fen(fen, diagrams=teaching)
    for uci in moves:
        try:
            move = board.parse_uci(uci)
        except ValueError:
            move = chess.Move.null()
        if not move and not (teaching and uci == "0000" and not board.is_check()):
            raise ValueError(_("{uci} is not a legal move there.").format(uci=uci))
        board.push(move)
    return board


def board_at(record: GameRecord, ply: int) -> chess.Board:
    board = chess.Board(record.start_fen or chess.STARTING_FEN)
    for move in record.moves[:ply]:
        board.push(chess.Move.from_uci(move))
    return board

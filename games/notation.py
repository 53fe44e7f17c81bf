"""Positions and lines in the form that the board on a page shows them."""

from collections.abc import Iterable
from dataclasses import dataclass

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
    return Step(move.uci(), san, number, board.fen(), check)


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

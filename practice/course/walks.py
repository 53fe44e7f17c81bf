"""Walks: one side moves again and again, to collect stars or pieces, and may never stand to be taken."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

import chess

from engine.material import after

MOST_PLACES = 20_000
"""Positions that are searched for the shortest way. A teacher's walk that needs more is refused."""


def moves_on(board: chess.Board) -> list[chess.Move]:
    """Beside any other piece, the walker's own pawns are only in the way, and stand still."""
    pieces = board.occupied_co[board.turn] & ~board.pawns
    return list(board.generate_pseudo_legal_moves(from_mask=pieces or board.pawns))


@dataclass(frozen=True)
class Walk:
    board: chess.Board
    left: frozenset[chess.Square]
    """The stars or pieces that are still to be collected."""

    @classmethod
    def of(cls, fen: str, squares: Iterable[str]) -> Self:
        return cls(chess.Board(fen), frozenset(map(chess.parse_square, squares)))

    def after(self, move: chess.Move) -> "Walk":
        board = after(self.board, move)
        board.turn, board.ep_square = self.board.turn, None
        return Walk(board, self.left - {move.to_square})

    def along(self, moves: Sequence[str]) -> "Walk":
        """Raises ValueError unless the pieces can move so."""
        walk: Walk = self
        for uci in moves:
            if walk.capture or (move := chess.Move.from_uci(uci)) not in moves_on(walk.board):
                raise ValueError(f"{uci} is not a legal move there.")
            walk = walk.after(move)
        return walk

    @property
    def capture(self) -> chess.Move | None:
        """The move with which the other side would take a piece of the walker's."""
        board = self.board
        for square in chess.scan_forward(board.occupied_co[board.turn]):
            if attackers := board.attackers(not board.turn, square):
                return chess.Move(attackers.pop(), square)
        return None

    def shortest(self) -> list[chess.Move] | None:
        """A shortest way to collect all that is left, or None if there is no way."""
        waiting, seen = deque([(self, list[chess.Move]())]), set[object]()
        while waiting and len(seen) < MOST_PLACES:
            walk, way = waiting.popleft()
            if not walk.left:
                return way
            for move in moves_on(walk.board):
                board = (then := walk.after(move)).board
                place = (then.left, board.occupied, board.pawns, board.knights, board.bishops, board.rooks)
                if move.promotion in (None, chess.QUEEN) and place not in seen and not then.capture:
                    seen.add(place)
                    if not then.left:
                        return [*way, move]
                    waiting.append((then, [*way, move]))
        return None

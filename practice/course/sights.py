"""What a pupil can be asked to point at, each found by the rules."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import chess

from engine.material import after, best_capture_gain
from engine.phrases import translated
from translations import gettext_noop

Squares = Iterator[chess.Square]


@translated("ask", "found", "missed")
@dataclass(frozen=True)
class Sight:
    ask: str
    found: str
    missed: str
    find: Callable[[chess.Board], Squares]


def passed_turn(board: chess.Board) -> chess.Board:
    return after(board, chess.Move.null())


def in_danger(board: chess.Board) -> Squares:
    """The pieces of the side to move that the other side would gain by taking."""
    passed = passed_turn(board)
    own = chess.scan_forward(board.occupied_co[board.turn] & ~board.kings)
    return (square for square in own if best_capture_gain(passed, square))


def is_passed(board: chess.Board, square: chess.Square, side: chess.Color) -> bool:
    return not board.pieces_mask(chess.PAWN, not side) & _ahead(square, side, (-1, 0, 1))


def is_outpost(board: chess.Board, square: chess.Square, side: chess.Color) -> bool:
    """Whether it is on the fifth or sixth rank, guarded by a pawn, and beyond every enemy pawn's attack."""
    rank = chess.square_rank(square if side else chess.square_mirror(square))
    guarded = board.attackers_mask(side, square) & board.pawns
    chasers = board.pieces_mask(chess.PAWN, not side) & _ahead(square, side, (-1, 1))
    return rank in (4, 5) and bool(guarded) and not chasers and board.piece_type_at(square) != chess.PAWN


def isolated(board: chess.Board, side: chess.Color) -> Squares:
    files = {chess.square_file(square) for square in board.pieces(chess.PAWN, side)}
    for square in board.pieces(chess.PAWN, side):
        if not files & {chess.square_file(square) - 1, chess.square_file(square) + 1}:
            yield square


def reach_of(board: chess.Board, square: chess.Square) -> int:
    """How many squares a piece can move to."""
    return (board.attacks_mask(square) & ~board.occupied_co[bool(board.color_at(square))]).bit_count()


def idlest(board: chess.Board) -> Squares:
    pieces = list(chess.scan_forward(board.occupied_co[board.turn] & ~board.pawns & ~board.kings))
    fewest = min((reach_of(board, square) for square in pieces), default=0)
    return (square for square in pieces if reach_of(board, square) == fewest)


def _ahead(square: chess.Square, side: chess.Color, sideways: tuple[int, ...]) -> chess.Bitboard:
    file, rank = chess.square_file(square), chess.square_rank(square)
    ranks = range(rank + 1, 8) if side else range(rank)
    return sum(1 << (8 * one + file + step) for one in ranks for step in sideways if 0 <= file + step < 8)


def _theirs(board: chess.Board) -> Squares:
    return chess.scan_forward(board.occupied_co[not board.turn] & ~board.kings)


def _undefended(board: chess.Board) -> Squares:
    return (square for square in _theirs(board) if not board.is_attacked_by(not board.turn, square))


def _pinned(board: chess.Board) -> Squares:
    return (square for square in _theirs(board) if board.is_pinned(not board.turn, square))


def _passed(board: chess.Board) -> Squares:
    return (square for square in board.pieces(chess.PAWN, board.turn) if is_passed(board, square, board.turn))


def _outposts(board: chess.Board) -> Squares:
    return (square for square in chess.SQUARES if is_outpost(board, square, board.turn))


SIGHTS = {
    "checker": Sight(
        gettext_noop("Your king is in check. Tap the piece that attacks it."),
        gettext_noop("Yes! That piece attacks your king."),
        gettext_noop("Nothing on that square attacks your king."),
        lambda board: iter(board.checkers()),
    ),
    "undefended": Sight(
        gettext_noop("Tap your opponent's piece or pawn that has no defender."),
        gettext_noop("Yes! Nothing defends it."),
        gettext_noop("Look at your opponent's pieces and pawns, but not the king."),
        _undefended,
    ),
    "danger": Sight(
        gettext_noop("Tap your piece or pawn that is in danger."),
        gettext_noop("Yes! Your opponent wants to take it."),
        gettext_noop("You would lose nothing there."),
        in_danger,
    ),
    "pinned": Sight(
        gettext_noop("Tap your opponent's piece or pawn that is pinned to its king."),
        gettext_noop("Yes! It cannot step off the line to its king."),
        gettext_noop("Nothing on that square is pinned. Follow the lines that lead to the king."),
        _pinned,
    ),
    "passed": Sight(
        gettext_noop("Tap your passed pawn."),
        gettext_noop("Yes! No pawn can stop it."),
        gettext_noop("Look for your pawn that no enemy pawn can block or take on its way."),
        _passed,
    ),
    "isolated": Sight(
        gettext_noop("Tap your opponent's isolated pawn."),
        gettext_noop("Yes! No pawn can ever defend it."),
        gettext_noop("Look for an enemy pawn that has no friend on the files beside it."),
        lambda board: isolated(board, not board.turn),
    ),
    "outpost": Sight(
        gettext_noop("Tap a square that is an outpost for you."),
        gettext_noop("Yes! Your pawn guards it, and no pawn can attack it."),
        gettext_noop("Look in the enemy half, for a square that your pawn guards and no pawn can attack."),
        _outposts,
    ),
    "idle": Sight(
        gettext_noop("Tap your piece that has the fewest moves. Leave out the king and the pawns."),
        gettext_noop("Yes! That piece needs a better square."),
        gettext_noop("Count again: which knight, bishop, rook or queen of yours has the fewest moves?"),
        idlest,
    ),
}

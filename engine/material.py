"""Counting material: what a capture wins, and what a line wins once the recaptures are over."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import chess

from engine.remembering import by_position

VALUE = {chess.PAWN: 1, chess.KNIGHT: 3, chess.BISHOP: 3, chess.ROOK: 5, chess.QUEEN: 9, chess.KING: 100}
SERIOUS = 2
"""The least loss, in pawns, that explains a blunder by itself: a rook for a knight."""
HORIZON = 9
"""Plies that a player can be asked to follow."""
IDLE_PLIES = 6


@dataclass(frozen=True)
class MaterialGain:
    """The material that one side wins along a line."""

    plies: int
    """The length of the line up to its last capture or promotion."""
    taken: tuple[chess.PieceType, ...]
    """The pieces won, largest first, leaving out equal trades."""
    given: tuple[chess.PieceType, ...]
    promotes: bool
    net: int
    """The material won less that given up, in pawns."""


def value_at(board: chess.Board, square: chess.Square) -> int:
    piece = board.piece_type_at(square)
    return VALUE[piece] if piece else 0


def captured(board: chess.Board, move: chess.Move) -> chess.PieceType | None:
    return chess.PAWN if board.is_en_passant(move) else board.piece_type_at(move.to_square)


def after(board: chess.Board, *moves: chess.Move) -> chess.Board:
    board = board.copy(stack=False)
    for move in moves:
        board.push(move)
    return board


@by_position
def exchange_gain(board: chess.Board, move: chess.Move) -> int:
    """What a capture wins, in pawns, if both sides keep taking on that square for as long as it pays."""
    piece = captured(board, move)
    promoted = VALUE[move.promotion] - 1 if move.promotion else 0
    return (VALUE[piece] if piece else 0) + promoted - best_capture_gain(after(board, move), move.to_square)


def best_capture_gain(board: chess.Board, square: chess.Square) -> int:
    """What the side to move wins by taking on a square with its smallest piece; 0 if it should not."""
    captures = board.generate_legal_captures(to_mask=chess.BB_SQUARES[square])
    cheapest = min(captures, key=lambda move: value_at(board, move.from_square), default=None)
    return max(0, exchange_gain(board, cheapest)) if cheapest else 0


def free_pieces(board: chess.Board) -> list[chess.Move]:
    """The captures of a piece that win serious material on its square, the largest gain first."""
    captures = board.generate_legal_captures(to_mask=board.occupied & ~board.pawns)
    gains = {move: exchange_gain(board, move) for move in captures if move.promotion in (None, chess.QUEEN)}
    return sorted(
        (move for move in gains if gains[move] >= SERIOUS),
        key=lambda move: (-gains[move], value_at(board, move.from_square)),
    )


def simply_taken(board: chess.Board, move: chess.Move) -> list[chess.Move]:
    """The replies to a move that win a piece, beyond what the move itself took."""
    result, took = after(board, move), value_at(board, move.to_square)
    return [one for one in free_pieces(result) if exchange_gain(result, one) - took >= SERIOUS]


def material_gain(
    board: chess.Board, moves: Sequence[chess.Move], winner: chess.Color, least: int
) -> MaterialGain | None:
    """The first gain of `least` pawns or more that `winner` makes along a line and then keeps.

    Where a much larger gain follows at once, the first was only on the way to it.
    """
    pauses = _pauses(board, tuple(moves[: HORIZON + 5]), winner)
    found: MaterialGain | None = None
    for index, pause in enumerate(pauses):
        soon = [later for later in pauses[index:] if later.plies <= pause.plies + 4]
        if (
            pause.plies > HORIZON
            or pause.net < least
            or not all(_is_kept(pause, later, least) for later in soon)
        ):
            continue
        if found is None:
            found = pause
        elif max(found.taken, default=0) > chess.PAWN >= max(found.given, default=0):
            break  # A piece for nothing but pawns explains the move, whatever is lost later.
        elif found.net <= SERIOUS and pause.plies <= found.plies + 4 and pause.net >= found.net + SERIOUS:
            return pause
    return found


def _is_kept(gain: MaterialGain, later: MaterialGain, least: int) -> bool:
    """Whether a gain lasts.

    The loser of a piece often gets a pawn or two back, and has still lost the piece.
    """
    if later.net >= max(least, gain.net - 1):
        return True
    return later.net >= 0 and _in_pieces(later) >= _in_pieces(gain) >= SERIOUS


def _in_pieces(gain: MaterialGain) -> int:
    taken, given = (
        sum(VALUE[one] for one in kinds if one != chess.PAWN) for kinds in (gain.taken, gain.given)
    )
    return taken - given


@by_position
def _pauses(board: chess.Board, moves: tuple[chess.Move, ...], winner: chess.Color) -> list[MaterialGain]:
    """The count at each point of a line where a run of captures and checks has ended."""
    board = board.copy(stack=False)
    takings: dict[chess.Color, list[chess.PieceType]] = {chess.WHITE: [], chess.BLACK: []}
    promotions = {chess.WHITE: 0, chess.BLACK: 0}
    pauses: list[MaterialGain] = []
    plies = 0
    fresh: set[chess.Square] = set()
    for index, move in enumerate(moves, start=1):
        piece = captured(board, move)
        if piece and move.to_square in fresh:
            # A pawn that is taken as it promotes was only ever a pawn.
            promotions[not board.turn] -= VALUE[piece] - 1
            piece = chess.PAWN
        fresh = {move.to_square} if move.promotion else set()
        if piece:
            takings[board.turn].append(piece)
        if move.promotion:
            promotions[board.turn] += VALUE[move.promotion] - 1
        if piece or move.promotion:
            plies = index
        board.push(move)
        if plies and _is_pause(board, move, moves[index : index + IDLE_PLIES], winner):
            pauses.append(_count(plies, takings[winner], takings[not winner], promotions, winner))
    return pauses


@by_position
def _is_pause(
    board: chess.Board, last: chess.Move, rest: tuple[chess.Move, ...], winner: chess.Color
) -> bool:
    if not rest:
        # A line may stop just before the loser takes a piece back.
        turned = board if board.turn != winner else after(board, chess.Move.null())
        wins_back = any(
            exchange_gain(turned, one) >= SERIOUS
            for one in turned.generate_legal_captures(to_mask=~turned.kings & chess.BB_ALL)
        )
        return not wins_back and not best_capture_gain(board, last.to_square)
    following = rest[0]
    if board.is_capture(following) or following.promotion:
        # The loser's desperate sacrifice is no part of the run of captures before it.
        return board.turn != winner and not board.is_check() and exchange_gain(board, following) <= -SERIOUS
    # The loser may put off a recapture with a check.
    if board.turn == winner:
        return not board.is_check()
    return not board.gives_check(following) or _are_idle_checks(board, rest)


def _are_idle_checks(board: chess.Board, moves: Sequence[chess.Move]) -> bool:
    """Whether three moves of each side go by with nothing taken or promoted."""
    idle = moves[:IDLE_PLIES]
    unchanged = after(board, *idle).occupied.bit_count() == board.occupied.bit_count()
    return len(idle) == IDLE_PLIES and unchanged and not any(move.promotion for move in idle)


def _count(
    plies: int,
    taken: list[chess.PieceType],
    given: list[chess.PieceType],
    promotions: dict[chess.Color, int],
    winner: chess.Color,
) -> MaterialGain:
    won, lost = Counter(taken) - Counter(given), Counter(given) - Counter(taken)
    for one, other in ((chess.KNIGHT, chess.BISHOP), (chess.BISHOP, chess.KNIGHT)):
        pairs = min(won[one], lost[other])
        won[one] -= pairs
        lost[other] -= pairs
    promoted = promotions[winner] - promotions[not winner]
    return MaterialGain(
        plies=plies,
        taken=tuple(sorted(won.elements(), reverse=True)),
        given=tuple(sorted(lost.elements(), reverse=True)),
        promotes=promoted > 0,
        net=sum(VALUE[piece] for piece in taken) - sum(VALUE[piece] for piece in given) + promoted,
    )

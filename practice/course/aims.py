"""What a pupil can be asked to do in one move, each judged by the rules and by counting exchanges."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import chess
from chess import Board, Move

from engine.drills.point import mates_in_one
from engine.material import VALUE, after, best_capture_gain, captured, exchange_gain, value_at
from engine.phrases import translated
from practice.course.sights import idlest, in_danger, is_outpost, isolated, passed_turn, reach_of
from translations import gettext_noop

MINORS = (chess.KNIGHT, chess.BISHOP)
CASTLES = (("e1g1", chess.H1), ("e1c1", chess.A1), ("e8g8", chess.H8), ("e8c8", chess.A8))
MORE_ROOM = 3
"""The squares that an idle piece must gain."""


@translated("ask", "done", "missed")
@dataclass(frozen=True)
class Aim:
    ask: str
    done: str
    missed: str
    fits: Callable[[Board, Move], bool]
    safely: bool = True
    """Whether a move that fits must also lose nothing."""


def tries(board: Board) -> Iterator[Move]:
    """What a beginner might play: the legal moves, and those that only a check forbids."""
    yield from (move for move in board.pseudo_legal_moves if not board.is_castling(move))
    for uci, rook in CASTLES:
        move = Move.from_uci(uci)
        has_right = board.clean_castling_rights() & board.occupied_co[board.turn] & chess.BB_SQUARES[rook]
        if has_right and not chess.between(move.from_square, rook) & board.occupied:
            yield move


def punishment(board: Board, move: Move) -> Move | None:
    """The reply that mates at once, or that wins back more than the move took."""
    then = after(board, move)
    if mates := mates_in_one(then):
        return Move.from_uci(mates[0])
    reply = max(then.generate_legal_captures(), key=lambda one: exchange_gain(then, one), default=None)
    return reply if reply and exchange_gain(then, reply) > _taken(board, move) else None


def right_moves(board: Board, aim: Aim) -> list[Move]:
    """Every move that does it, the most valuable capture first. A mate does for any aim that is advice."""
    fitting = (move for move in board.legal_moves if aim.fits(board, move))
    right = [move for move in fitting if not (aim.safely and punishment(board, move))]
    mates = [Move.from_uci(uci) for uci in mates_in_one(board)] if aim.safely else []
    return list(dict.fromkeys(sorted(right, key=lambda move: -_taken(board, move)) + mates))


def _taken(board: Board, move: Move) -> int:
    piece = captured(board, move)
    return VALUE[piece] if piece else 0


def _mover(board: Board, move: Move) -> chess.PieceType | None:
    return board.piece_type_at(move.from_square)


def _rank(board: Board, square: chess.Square) -> int:
    """From 1, as the side to move counts."""
    return chess.square_rank(square if board.turn else chess.square_mirror(square)) + 1


def _wins_most(board: Board, move: Move) -> bool:
    if not board.is_capture(move):
        return False
    return (
        0
        < exchange_gain(board, move)
        == max(exchange_gain(board, one) for one in board.generate_legal_captures())
    )


def _guards(board: Board, move: Move) -> bool:
    then, weak = after(board, move), list(in_danger(board))
    return move.from_square not in weak and all(
        len(then.attackers(board.turn, one)) > len(board.attackers(board.turn, one))
        and not best_capture_gain(then, one)
        for one in weak
    )


def _opens_file(board: Board, move: Move) -> bool:
    file = chess.BB_FILES[chess.square_file(move.to_square)]
    return _mover(board, move) == chess.ROOK and not file & (board.pawns | chess.BB_SQUARES[move.from_square])


def _trades(board: Board, move: Move) -> bool:
    return VALUE[chess.KNIGHT] <= _taken(board, move) >= value_at(board, move.from_square)


def _new_targets(board: Board, move: Move) -> chess.Bitboard:
    attacked = after(board, move).attacks_mask(move.to_square) & ~board.attacks_mask(move.from_square)
    return attacked & board.occupied_co[not board.turn]


def _chases(board: Board, move: Move) -> bool:
    return _mover(board, move) == chess.PAWN and bool(_new_targets(board, move) & ~board.pawns)


def _undermines(board: Board, move: Move) -> bool:
    pawns = board.pieces_mask(chess.PAWN, not board.turn)
    targets = chess.scan_forward(_new_targets(board, move) & pawns)
    return _mover(board, move) == chess.PAWN and any(board.attacks_mask(one) & pawns for one in targets)


def _attacks_isolated(board: Board, move: Move) -> bool:
    return bool(_new_targets(board, move) & int(chess.SquareSet(isolated(board, not board.turn))))


def _wakes(board: Board, move: Move) -> bool:
    gained = reach_of(after(board, move), move.to_square) - reach_of(board, move.from_square)
    return move.from_square in idlest(board) and gained >= MORE_ROOM


def _is_no_mere_delay(board: Board, move: Move) -> bool:
    then = after(board, move)
    replies = (after(then, reply) for reply in then.legal_moves) if then.is_check() else ()
    return not any(not one.is_check() and mates_in_one(passed_turn(one)) for one in replies)


def _blocks(board: Board, move: Move) -> bool:
    return _mover(board, move) != chess.KING and not _takes_checker(board, move)


def _takes_checker(board: Board, move: Move) -> bool:
    return move.to_square in board.checkers() or board.is_en_passant(move)


ESCAPES = {
    "any": Aim(
        gettext_noop("Get out of check."),
        gettext_noop("Your king is safe again."),
        "",
        lambda board, move: True,
        safely=False,
    ),
    "run": Aim(
        gettext_noop("Get out of check: move your king."),
        gettext_noop("Your king has found a safe square."),
        gettext_noop("That ends the check too. This time, move the king."),
        lambda board, move: _mover(board, move) == chess.KING,
        safely=False,
    ),
    "block": Aim(
        gettext_noop("Get out of check: put a piece in the way."),
        gettext_noop("The check is blocked."),
        gettext_noop("That ends the check too. This time, put a piece in the way."),
        _blocks,
        safely=False,
    ),
    "capture": Aim(
        gettext_noop("Get out of check: take the attacker."),
        gettext_noop("The attacker is gone."),
        gettext_noop("That ends the check too. This time, take the attacker."),
        _takes_checker,
        safely=False,
    ),
}
AIMS = {
    "check": Aim(
        gettext_noop("Give check."),
        gettext_noop("Check! You attack the king."),
        gettext_noop("That does not attack the king."),
        Board.gives_check,
        safely=False,
    ),
    "safe_check": Aim(
        gettext_noop("Give check, where nobody can take your piece."),
        gettext_noop("Check, and your piece is safe!"),
        gettext_noop("That does not attack the king."),
        Board.gives_check,
    ),
    "mate": Aim(
        gettext_noop("Give checkmate in one move."),
        gettext_noop("Checkmate! The king has no way out."),
        gettext_noop("That is not check, so it cannot be checkmate."),
        lambda board, move: after(board, move).is_checkmate(),
        safely=False,
    ),
    "castle": Aim(
        gettext_noop("Castle: move your king two squares toward a rook."),
        gettext_noop("You have castled. The rook has jumped over the king."),
        gettext_noop("That is not castling. Move the king two squares toward a rook."),
        Board.is_castling,
        safely=False,
    ),
    "en_passant": Aim(
        gettext_noop("Take a pawn en passant."),
        gettext_noop("Yes! You took the pawn as it went past."),
        gettext_noop("That is not en passant. Which pawn has just moved two squares?"),
        Board.is_en_passant,
        safely=False,
    ),
    "win": Aim(
        gettext_noop("Take something. Win as many points as you can."),
        gettext_noop("Yes! That wins the most points."),
        gettext_noop("Another move wins more. Look at everything that you can take."),
        _wins_most,
    ),
    "rescue": Aim(
        gettext_noop("Something of yours is in danger. Make a move that loses nothing."),
        gettext_noop("Well done! You lose nothing."),
        "",
        lambda board, move: True,
    ),
    "guard": Aim(
        gettext_noop("Something of yours is attacked. Leave it there, and defend it."),
        gettext_noop("Yes! Now you could take back."),
        gettext_noop("That is safe too. This time, bring a defender."),
        _guards,
    ),
    "stop_mate": Aim(
        gettext_noop("Your opponent wants to give checkmate. Stop it, and lose nothing."),
        gettext_noop("Well done! The checkmate is stopped."),
        gettext_noop("A check only puts it off. Stop the checkmate for good."),
        _is_no_mere_delay,
    ),
    "centre": Aim(
        gettext_noop("Put a pawn safely on one of the four centre squares."),
        gettext_noop("Yes! Your pawn stands in the centre."),
        gettext_noop("The centre squares are d4, e4, d5 and e5. Put a pawn there."),
        lambda board, move: (
            _mover(board, move) == chess.PAWN and bool(chess.BB_CENTER & chess.BB_SQUARES[move.to_square])
        ),
    ),
    "develop": Aim(
        gettext_noop("Bring out a new knight or bishop. Keep it off the edge, and lose nothing."),
        gettext_noop("Yes! One more piece has joined in."),
        gettext_noop("Take a knight or bishop from your back rank, and bring it toward the centre."),
        lambda board, move: (
            _mover(board, move) in MINORS
            and _rank(board, move.from_square) == 1
            and 0 < chess.square_file(move.to_square) < 7
        ),
    ),
    "chase": Aim(
        gettext_noop("Attack a piece with a pawn, and lose nothing."),
        gettext_noop("Yes! The piece has to give way."),
        gettext_noop("Look for a pawn move that attacks a piece."),
        _chases,
    ),
    "undermine": Aim(
        gettext_noop("With a pawn, attack a pawn that defends another. Lose nothing."),
        gettext_noop("Yes! When that pawn goes, the next one is weak."),
        gettext_noop("Find an enemy pawn that holds up another, and attack it with a pawn."),
        _undermines,
    ),
    "besiege": Aim(
        gettext_noop("Attack an isolated pawn, and lose nothing."),
        gettext_noop("Yes! No pawn can come to its help."),
        gettext_noop("Find the pawn with no friend on the files beside it, and aim a new piece at it."),
        _attacks_isolated,
    ),
    "open_file": Aim(
        gettext_noop("Bring a rook to an open file, and lose nothing."),
        gettext_noop("Yes! Your rook has a clear road."),
        gettext_noop("An open file has no pawns on it. Bring a rook over to one."),
        _opens_file,
    ),
    "seventh": Aim(
        gettext_noop("Put a rook on the rank where the enemy pawns started. Lose nothing."),
        gettext_noop("Yes! Your rook is on the seventh rank."),
        gettext_noop("Take a rook to the second rank from the far side."),
        lambda board, move: _mover(board, move) == chess.ROOK and _rank(board, move.to_square) == 7,
    ),
    "outpost": Aim(
        gettext_noop("Put a knight on an outpost, and lose nothing."),
        gettext_noop("Yes! No pawn can chase it away."),
        gettext_noop("Find a square in the enemy half that your pawn guards and no pawn can attack."),
        lambda board, move: (
            _mover(board, move) == chess.KNIGHT and is_outpost(board, move.to_square, board.turn)
        ),
    ),
    "wake": Aim(
        gettext_noop("Find your piece with the fewest moves. Give it at least three more, safely."),
        gettext_noop("Yes! That piece is back in the game."),
        gettext_noop("Move the piece that has the fewest moves, to a square with much more room."),
        _wakes,
    ),
    "trade": Aim(
        gettext_noop("You are ahead. Trade a pair of pieces, and lose nothing."),
        gettext_noop("Yes! With fewer pieces, your lead counts for more."),
        gettext_noop("Look for a piece that you can take with one of the same value."),
        _trades,
    ),
}

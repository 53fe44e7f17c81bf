"""What happens on the board, in words that need no chess terms and no notation."""

from collections.abc import Sequence

import chess

from engine.material import SERIOUS, after, captured, material_gain
from engine.wording import kind_name, piece_name, pieces
from translations import _


def own_move(board: chess.Board, move: chess.Move) -> str:
    facts = _facts(board, move)
    if board.is_castling(move):
        return _("Your king castles, and goes to {square}.").format_map(facts)
    if board.is_en_passant(move):
        return _("Your pawn goes to {square}, and takes the pawn that went past.").format_map(facts)
    if facts["taken"]:
        return _("Your {piece} takes the {taken} on {square}.").format_map(facts)
    return _("Your {piece} goes to {square}.").format_map(facts)


def their_move(board: chess.Board, move: chess.Move) -> str:
    facts = _facts(board, move)
    if facts["taken"]:
        return _("Their {piece} takes your {taken} on {square}.").format_map(facts)
    if board.gives_check(move):
        return _("Their {piece} goes to {square}, with check.").format_map(facts)
    return _("Their {piece} goes to {square}.").format_map(facts)


def what_is_lost(board: chess.Board, line: Sequence[chess.Move]) -> tuple[str, int] | None:
    """What the first move of a line costs, and the plies that show it. None if it is not mate or material."""
    if len(line) < 2:
        return None
    reply = their_move(after(board, line[0]), line[1])
    if len(line) % 2 == 0 and after(board, *line).is_checkmate():
        ending = _("That is checkmate.") if len(line) == 2 else _("Checkmate follows.")
        return f"{reply} {ending}", len(line)
    loss = material_gain(board, line, not board.turn, SERIOUS) or material_gain(
        board, line[:4], not board.turn, 1
    )
    if loss is None:
        return None
    if loss.promotes or not loss.taken:
        return f"{reply} " + _("A pawn of theirs becomes a queen."), max(2, loss.plies)
    if loss.given:
        text = _("You lose {lost}, and get only {won}.").format(
            lost=pieces(loss.taken), won=pieces(loss.given)
        )
    else:
        text = _("You lose {lost}.").format(lost=pieces(loss.taken)) if loss.plies > 2 else ""
    return f"{reply} {text}".strip(), max(2, loss.plies)


def what_is_won(board: chess.Board, line: Sequence[chess.Move]) -> str:
    if after(board, *line).is_checkmate() and len(line) % 2:
        return _("It ends in checkmate.") if len(line) > 1 else _("That is checkmate.")
    if (gain := material_gain(board, line, board.turn, SERIOUS)) is None:
        return ""
    if gain.promotes or not gain.taken:
        return _("Your pawn gets through.")
    if gain.given:
        return _("You win {won} for {lost}.").format(won=pieces(gain.taken), lost=pieces(gain.given))
    return _("You win {won}.").format(won=pieces(gain.taken))


def stalemated() -> str:
    return _("Stalemate! The king has no move, but he is not in check.")


def way_out(board: chess.Board) -> tuple[str, chess.Move]:
    """How the side to move can answer a check that is not mate."""
    move = max(board.legal_moves, key=board.is_capture)
    facts = _facts(board, move)
    if move.to_square in board.checkers():
        return _("The {piece} can take the {taken}.").format_map(facts), move
    if board.piece_type_at(move.from_square) == chess.KING:
        return _("The king can go to {square}.").format_map(facts), move
    return _("The {piece} can block on {square}.").format_map(facts), move


def _facts(board: chess.Board, move: chess.Move) -> dict[str, str]:
    taken = None if board.is_castling(move) else captured(board, move)
    return {
        "piece": piece_name(board, move.from_square),
        "square": chess.square_name(move.to_square),
        "taken": kind_name(taken) if taken else "",
    }

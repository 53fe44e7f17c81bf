"""Moves, pieces, material and time in a club player's words."""

from collections import Counter
from collections.abc import Iterable, Sequence

import chess

from engine.material import MaterialGain, after
from translations import _, gettext_noop, ngettext
from translations.terms import term

SPELT_OUT = 3
"""Plies. A longer line is for the board."""
_STANDINGS = (
    (80, gettext_noop("winning for you")),
    (60, gettext_noop("better for you")),
    (42, gettext_noop("about level")),
    (33, gettext_noop("a little worse for you")),
    (22, gettext_noop("clearly worse for you")),
    (0, gettext_noop("much worse for you")),
)


def notation(board: chess.Board, *moves: chess.Move) -> str:
    """Numbered moves: 12...Nxe5 13.Qh5+ g6."""
    board = board.copy(stack=False)
    words: list[str] = []
    for move in moves:
        if board.turn == chess.WHITE:
            number = f"{board.fullmove_number}."
        else:
            number = "" if words else f"{board.fullmove_number}..."
        words.append(number + board.san_and_push(move))
    return " ".join(words)


def outline(board: chess.Board, *moves: chess.Move) -> str:
    """Up to three plies in full, and of a longer line only its ends: 12...Nxe5 … 15.Qh5+."""
    if len(moves) <= SPELT_OUT:
        return notation(board, *moves)
    return f"{notation(board, moves[0])} … {notation(after(board, *moves[:-1]), moves[-1])}"


def kind_name(kind: chess.PieceType) -> str:
    return term(chess.piece_name(kind))


def piece_name(board: chess.Board, square: chess.Square) -> str:
    piece = board.piece_type_at(square)
    assert piece, f"nothing stands on {chess.square_name(square)}"
    return kind_name(piece)


def piece_on(board: chess.Board, square: chess.Square) -> str:
    """knight on e5"""
    return _("{piece} on {square}").format(piece=piece_name(board, square), square=chess.square_name(square))


def listed(items: Sequence[str]) -> str:
    if len(items) == 1:
        return items[0]
    return _("{others} and {last}").format(others=", ".join(items[:-1]), last=items[-1])


def pieces(kinds: Iterable[chess.PieceType]) -> str:
    """a rook and two pawns"""
    return listed([_counted(kind, count) for kind, count in Counter(kinds).items()])


def _counted(kind: chess.PieceType, count: int) -> str:
    words = {
        2: _("two"),
        3: _("three"),
        4: _("four"),
        5: _("five"),
        6: _("six"),
        7: _("seven"),
        8: _("eight"),
    }
    return {
        chess.PAWN: ngettext("a pawn", "{number} pawns", count),
        chess.KNIGHT: ngettext("a knight", "{number} knights", count),
        chess.BISHOP: ngettext("a bishop", "{number} bishops", count),
        chess.ROOK: ngettext("a rook", "{number} rooks", count),
        chess.QUEEN: ngettext("a queen", "{number} queens", count),
    }[kind].format(number=words.get(count, count))


def winning(haul: MaterialGain) -> str:
    """wins a rook for a bishop"""
    return _account(haul, _("wins {material}"), _("promotes a pawn"))


def losing(haul: MaterialGain) -> str:
    """you lose a rook for a bishop"""
    return _account(haul, _("you lose {material}"), _("your opponent promotes a pawn"))


def _account(haul: MaterialGain, capture: str, promotion: str) -> str:
    if not haul.taken or (haul.promotes and max(haul.given, default=0) >= haul.taken[0]):
        if haul.taken or not haul.given:
            return promotion
        return _("{promotion} at the cost of {given}").format(promotion=promotion, given=pieces(haul.given))
    material = pieces(haul.taken)
    if haul.given:
        material = _("{taken} for {given}").format(taken=material, given=pieces(haul.given))
    return listed([capture.format(material=material), *[promotion] * haul.promotes])


def standing(chance: float) -> str:
    """How a position stands, without ever calling it hopeless: beginners come back from anything."""
    return next(_(words) for least, words in _STANDINGS if chance >= least)


def outlook(chance: float) -> str:
    return _("the position is {standing}").format(standing=standing(chance))


def duration(seconds: float) -> str:
    if seconds < 1:
        return _("under a second")
    whole = round(seconds)
    if whole < 120:
        return ngettext("{count} second", "{count} seconds", whole).format(count=whole)
    minutes = round(whole / 60)
    return ngettext("{count} minute", "{count} minutes", minutes).format(count=minutes)

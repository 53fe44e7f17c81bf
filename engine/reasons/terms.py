"""The phrases that many sentences share: a piece, material, how a position stands, a length of time."""

import chess

from engine import wording
from engine.material import MaterialGain
from engine.phrases import Phrase, phrase, template
from translations import gettext_noop
from translations.terms import term

YOUR = template("your", gettext_noop("your"))()
THE = template("the", gettext_noop("the"))()
SENTENCE = template("sentence", gettext_noop("{words}."))
_PIECE_ON = template("piece_on", gettext_noop("{piece} on {square}"))


@phrase("kind")
def kind(*, piece: chess.PieceType) -> str:
    return wording.kind_name(piece)


@phrase("material")
def material(*, pieces: tuple[int, ...]) -> str:
    return wording.pieces(pieces)


@phrase("phase")
def phase(*, name: str) -> str:
    return term(name)


@phrase("standing")
def standing(*, chance: float) -> str:
    return wording.standing(chance)


@phrase("outlook")
def outlook(*, chance: float) -> str:
    return wording.outlook(chance)


@phrase("duration")
def duration(*, seconds: float) -> str:
    return wording.duration(seconds)


def piece_name(board: chess.Board, square: chess.Square) -> Phrase:
    """knight"""
    piece = board.piece_type_at(square)
    assert piece, f"nothing stands on {chess.square_name(square)}"
    return kind(piece=piece)


def piece_on(board: chess.Board, square: chess.Square) -> Phrase:
    """knight on e5"""
    return _PIECE_ON(piece=piece_name(board, square), square=chess.square_name(square))


def winning(gain: MaterialGain) -> Phrase:
    """wins a rook for a bishop"""
    return _winning(taken=gain.taken, given=gain.given, promotes=int(gain.promotes))


def losing(gain: MaterialGain) -> Phrase:
    """you lose a rook for a bishop"""
    return _losing(taken=gain.taken, given=gain.given, promotes=int(gain.promotes))


@phrase("winning")
def _winning(*, taken: tuple[int, ...], given: tuple[int, ...], promotes: int) -> str:
    return wording.winning(MaterialGain(0, taken, given, bool(promotes), 0))


@phrase("losing")
def _losing(*, taken: tuple[int, ...], given: tuple[int, ...], promotes: int) -> str:
    return wording.losing(MaterialGain(0, taken, given, bool(promotes), 0))

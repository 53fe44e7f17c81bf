"""One move as people write it, in any of several languages."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import chess

from games.pgn.short_string_cache import ShortStringCache
from games.pgn.syntax import DASH, DASHES, FIGURINES, PIECE_LETTERS
from games.skip_reasons import reason
from games.text import clean

Alphabet = Mapping[str, chess.PieceType]

_PIECES = (chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT, chess.PAWN)


def _alphabet(letters: str) -> Alphabet:
    return dict(zip(letters + FIGURINES, _PIECES[: len(letters)] + _PIECES * 2, strict=True))


ENGLISH = _alphabet("KQRBNP")
GERMAN = _alphabet("KDTLS")
FRENCH = _alphabet("RDTFC")
SPANISH = _alphabet("RDTAC")  # Italian has the same letters.
DUTCH = _alphabet("KDTLP")
_OTHERS = {
    "Portuguese": "RDTBC",
    "Hungarian": "KVBFH",
    "Czech, Slovak": "KDVSJ",
    "Polish": "KHWGS",
    "Finnish": "KDTLR",
    "Romanian": "RDTNC",
    "Turkish": "ŞVKFA",
    "Estonian": "KLVOR",
    "Icelandic": "KDHBR",
    "Latvian": "KDTLZ",
    "Lithuanian": "KVBRŽ",
    "Indonesian": "RMBGK",
    "Vietnamese": "VHXTM",
    "Greek": "ΡΒΠΑΙ",
    "Bulgarian": "ЦДТОК",
}
# The king's two letters are a figurine by now. Latin K, C and T look like the Cyrillic letters.
RUSSIAN_OR_UKRAINIAN = {
    **_alphabet("♔ФЛСК"),
    "K": chess.KNIGHT,
    "C": chess.BISHOP,
    "Т": chess.ROOK,
    "T": chess.ROOK,
}
ALPHABETS = (ENGLISH, GERMAN, FRENCH, SPANISH, DUTCH, *map(_alphabet, _OTHERS.values()), RUSSIAN_OR_UKRAINIAN)

NULL_MOVES = ("--", "Z0", "0000", "@@@@")
CASTLING = rf"[Oo0О](?:{DASH}[Oo0О]){{1,2}}|OOO?"
_PROMOTED = f"[{PIECE_LETTERS}qrbn{FIGURINES}]"
MOVE = (
    rf"(?P<piece>[{PIECE_LETTERS}kqrn{FIGURINES}])?(?P<file>[a-h])?(?P<rank>[1-8])?[{DASHES}xX:×]?"
    rf"(?P<to>[a-h][1-8])(?:(?<=[18])(?:[=/]|(?P<bracket>\())?(?P<promotion>{_PROMOTED})(?(bracket)\)))?"
)
PAWN_TAKES_FILE = r"(?!ch)[a-h][x:×]?[a-h]"
"""A pawn's capture with no rank, as in `ed` or `exd`. `ch` is check."""

_CASTLING = re.compile(CASTLING)
_move_parts = ShortStringCache(re.compile(MOVE).fullmatch).__getitem__
_LONGEST_MOVE = 20


class BadMove(ValueError):
    """A move cannot be played. The message completes the sentence "Move 12. Nf3 ..."."""


def move_fault(board: chess.Board, text: str, why: str) -> str:
    number = f"{board.fullmove_number}{'.' if board.turn == chess.WHITE else '...'}"
    return reason("bad_move", number=number, move=clean(text, _LONGEST_MOVE), why=why)


@dataclass(frozen=True)
class Written:
    """A move before it is set against a position."""

    text: str
    core: str = ""
    """The move without check signs and glyphs; empty when the text has no move's shape."""

    @property
    def is_pass(self) -> bool:
        return self.text in NULL_MOVES

    def letter(self) -> str:
        """The piece letter that tells of its language, if it has one."""
        match = _move_parts(self.core)
        return (match["piece"] or match["promotion"] or "").upper() if match else ""


def likely_alphabets(moves: Iterable[Written], earlier: Sequence[Alphabet] = ()) -> list[Alphabet]:
    """The alphabets that explain the most of a game's piece letters, narrowed to `earlier` where they can be.

    Several may fit: R alone is a rook or a French king.
    """
    letters = Counter(move.letter() for move in moves)
    scores = [sum(count for letter, count in letters.items() if letter in one) for one in ALPHABETS]
    likely = [alphabet for alphabet, score in zip(ALPHABETS, scores, strict=True) if score == max(scores)]
    return [one for one in likely if one in earlier] or likely


def distinct_alphabets(alphabets: Iterable[Alphabet], moves: Iterable[Written]) -> list[Alphabet]:
    """One alphabet for each way of reading these moves."""
    ways: dict[tuple[chess.PieceType | None, ...], Alphabet] = {}
    used = {move.letter() for move in moves}
    for alphabet in alphabets:
        ways.setdefault(tuple(map(alphabet.get, used)), alphabet)
    return list(ways.values())


def is_lower_case(moves: Iterable[Written]) -> bool:
    """Whether the pieces are written with small letters."""
    return any(move.core.startswith(("k", "q", "r", "n")) for move in moves)


def resolve(board: chess.Board, written: Written, alphabet: Alphabet, *, lower_case: bool) -> chess.Move:
    """The one legal move that fits. In a `lower_case` game, b is a bishop as well as a file."""
    core = written.core
    if not core:
        raise BadMove(reason("not_a_move"))
    moves = _candidates(board, core, alphabet)
    if lower_case and core[0] == "b" and len(core) > 2:
        moves += [move for move in _candidates(board, f"B{core[1:]}", ENGLISH) if move not in moves]
    if not moves:
        raise BadMove(reason("illegal"))
    if len(moves) == 1:
        return moves[0]
    if len({move.from_square for move in moves}) > 1:
        *others, last = sorted({chess.square_name(move.from_square) for move in moves})
        raise BadMove(reason("ambiguous", others=", ".join(others), last=last))
    raise BadMove(reason("no_promotion"))


def puts_king_in_centre(written: Written, alphabet: Alphabet) -> bool:
    match = _move_parts(written.core)
    return bool(
        match and match["to"] in ("d4", "d5", "e4", "e5") and alphabet.get(written.letter()) == chess.KING
    )


def _candidates(board: chess.Board, core: str, alphabet: Alphabet) -> list[chess.Move]:
    if _CASTLING.fullmatch(core):
        long = sum(character.isalnum() for character in core) == 3
        return [move for move in board.generate_castling_moves() if board.is_queenside_castling(move) == long]
    match = _move_parts(core)
    if not match:
        origin, target = _file(core[0]) & board.pawns, _file(core[-1])
        return list(board.generate_legal_captures(origin, target))
    piece, promotion = _piece(match["piece"], alphabet), _piece(match["promotion"], alphabet)
    origin = _origin(board, match, piece)
    target = chess.parse_square(match["to"])
    moves = board.generate_legal_moves(origin, chess.BB_SQUARES[target] & ~board.occupied_co[board.turn])
    found = [move for move in moves if promotion in (None, move.promotion)]
    if match["file"] and match["rank"]:
        castlings = board.generate_castling_moves(origin)
        found += [move for move in castlings if move.to_square == target and move not in found]
    return found


def _origin(board: chess.Board, match: re.Match[str], piece: chess.PieceType | None) -> chess.Bitboard:
    squares = _file(match["file"])
    if match["rank"]:
        squares &= chess.BB_RANKS[int(match["rank"]) - 1]
    if piece is None and match["file"] and match["rank"]:
        return squares
    if piece is None and not match["file"] and match[0][0] not in "xX:×":
        squares &= _file(match["to"][0])
    return squares & board.pieces_mask(piece or chess.PAWN, board.turn)


def _file(letter: str | None) -> chess.Bitboard:
    return chess.BB_FILES[ord(letter.lower()) - ord("a")] if letter else chess.BB_ALL


def _piece(letter: str | None, alphabet: Alphabet) -> chess.PieceType | None:
    if not letter:
        return None
    if letter.upper() not in alphabet:
        raise BadMove(reason("foreign_letter"))
    return alphabet[letter.upper()]

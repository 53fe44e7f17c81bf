"""The fast reader, for moves as programs export them.

The Rust library passes over what it does not understand, so it sees a file's text only when every word
of it is accounted for. Otherwise it gets bare English SAN.
"""

import re
from collections.abc import Sequence

from rust_pgn_reader_python_binding import parse_game

from games.pgn import limits
from games.pgn.notation import Written
from games.pgn.parsed_moves import ParsedMoves, join_notes
from games.pgn.short_string_cache import ShortStringCache
from games.pgn.syntax import SAN

_NUMBER = r"[0-9]{1,4}\.{1,3}"
_WORD = re.compile(rf"(?:{_NUMBER})?({SAN})[+#]?[?!]{{0,2}}|{_NUMBER}|\$[0-9]{{1,3}}")
_COMMENT = re.compile(r"\{([^{}]*+)\}(?: [0-9]{1,4}+\.{1,3}+ )?")
"""A comment and the move number after it, which would otherwise be a third of a clocked game's words."""
_COMMENT_HERE = "{}"
"""The word that stands for a comment. The text cannot hold it once its comments are taken out."""
_SAN = re.compile(SAN)
_CHECK_OR_SIGN = re.compile(r"\+[^\s!?]")
"""Text such as += straight after a move, where only the position tells whether the + is a check."""
_BRACKET = re.compile(r"([()])")
_HIDES_BRACKETS = re.compile(r"[;%]|\((?<=[18]\()")
"""A comment to the end of the line, a command, or a promotion such as e8(Q)."""


class _NotPlain(Exception):
    pass


def read_exported(movetext: str) -> ParsedMoves | None:
    """The line in text that matches syntax.EXPORTED, or None unless every move is legal."""
    game = parse_game(movetext + "*")[0]
    plies, readings = len(game), movetext.count("{")
    if not game.is_valid or plies > limits.MAX_PLIES or readings not in (0, plies):
        return None
    # They come in single precision, and were written in tenths.
    clocks = tuple(((game.clocks.astype(float) * 10).round() / 10).tolist()) if readings else ()
    return ParsedMoves(tuple(game.moves_uci()), mate=game.is_checkmate, clocks=clocks)


def read_plain(movetext: str) -> ParsedMoves | None:
    """The line from the usual start, or None unless the text is plain and every move is legal."""
    parts = _COMMENT.split(movetext)
    comments = parts[1::2]
    if movetext.count("{") != len(comments):
        return None
    text = f" {_COMMENT_HERE} ".join(parts[::2])
    try:
        if "(" in text:
            text, comments = _without_variations(text, comments)
        tokens = list(filter(None, _TOKENS.of(text.split())))
    except _NotPlain:
        return None
    moves, notes = _pair(tokens, comments) if comments else (tokens, [])
    if not 0 < len(moves) <= limits.MAX_PLIES:
        return None
    game = parse_game(" ".join(moves) + " *")[0]
    if not game.is_valid or len(game) != len(moves):
        return None
    return ParsedMoves(tuple(game.moves_uci()), tuple(notes) if any(notes) else (), game.is_checkmate)


def play_plain_tree(tokens: Sequence[tuple[str, Written]], fen: str) -> dict[int, str] | None:
    """Each move's UCI by its place among a tree's tokens, or None unless all are plain and legal."""
    lines: list[tuple[list[str], list[int]]] = [([], [])]
    ended = []
    for place, (kind, token) in enumerate(tokens):
        moves, own = lines[-1]
        if kind == "open":
            lines.append((moves[:-1] if own else moves[:], []))
        elif kind == "close":
            ended.append(lines.pop())
        elif kind == "move":
            moves.append(token.core)
            own.append(place)
            if not _SAN.fullmatch(token.core) or len(moves) > limits.MAX_PLIES:
                return None
        elif kind == "signs" and _CHECK_OR_SIGN.match(token.text):
            return None
    played: dict[int, str] = {}
    for moves, own in (*ended, *lines):
        game = parse_game(f'[FEN "{fen}"]\n\n{" ".join(moves)} *')[0]
        if not game.is_valid or len(game) != len(moves):
            return None
        played.update(zip(own, game.moves_uci()[len(moves) - len(own) :], strict=True))
    return played


def _without_variations(text: str, comments: list[str]) -> tuple[str, list[str]]:
    """The main line's text and comments. Like the tolerant reader, it does not play the variations."""
    if _HIDES_BRACKETS.search(text):
        raise _NotPlain
    kept, kept_comments, depth, seen = [], [], 0, 0
    for part in _BRACKET.split(text):
        count = part.count(_COMMENT_HERE)
        if part in ("(", ")"):
            depth += 1 if part == "(" else -1
            if not 0 <= depth <= limits.MAX_VARIATION_DEPTH:
                raise _NotPlain
        elif not depth:
            kept.append(part)
            kept_comments += comments[seen : seen + count]
        seen += count
    if depth:
        raise _NotPlain
    return " ".join(kept), kept_comments


def _token(word: str) -> str | None:
    """The move or the comment's mark in a word; None for a move number or a glyph."""
    if word == _COMMENT_HERE:
        return word
    if match := _WORD.fullmatch(word):
        return match[1]
    raise _NotPlain


_TOKENS = ShortStringCache(_token)


def _pair(tokens: list[str], comments: list[str]) -> tuple[list[str], list[str]]:
    """The moves, and the comments after each."""
    if len(tokens) == 2 * len(comments) and _COMMENT_HERE not in tokens[::2]:
        return tokens[::2], comments
    moves: list[str] = []
    notes: list[str] = []
    remaining = iter(comments)
    for token in tokens:
        if token != _COMMENT_HERE:
            moves.append(token)
            notes.append("")
        elif (comment := next(remaining)) and notes:
            notes[-1] = join_notes(notes[-1], comment)
    return moves, notes

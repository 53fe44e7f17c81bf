"""Picking the main line out of annotated or hand-typed movetext."""

import re
from dataclasses import dataclass, field

from games.pgn import limits
from games.pgn.notation import CASTLING, MOVE, PAWN_TAKES_FILE, Written
from games.pgn.parsed_moves import join_notes
from games.pgn.syntax import COMMENT, DASHES, FIGURINES, LINE_COMMENT, RESULT, result_of
from games.skip_reasons import reason

NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_REMARK = r"(?i:e\.?[ ]?p\.?|ch|check|checkmate|mate|matt?|schach|échec|dis|dbl)|N|TN|D|RR"
_TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})|(?P<line_comment>{LINE_COMMENT})|(?P<command>\[%[^\]\[]*+\])
    |(?P<unclosed>\{{)|(?P<open>\()|(?P<close>\))
    |(?P<move>(?P<core>{CASTLING}|{MOVE}|{PAWN_TAKES_FILE}(?![\w.])):?(?:e\.?p\.?|ch|N)?
        (?:[+\#†‡]++[?!]*+|[?!]++|(?![\w@=])|(?==(?!\w))|(?=\d+\.|{RESULT})))
    |(?P<result>{RESULT})
    |(?P<null>(?:{"|".join(NULL_MOVES)})(?![\w+/-]))
    |\$\d++|\d++(?>(?::\d\d)+)|\d++[ ]?[.…]++|\d++(?!\w)|(?:{_REMARK})(?!\w)
    |(?P<word>[\w{FIGURINES}@][\w{FIGURINES}{DASHES}@=+\#]*+)""",
    re.VERBOSE,
)
_CAPITALS = re.compile(r"(?<![\w%])(?:[KQRBN][A-H1-8]?X?|[A-H]X|(?<!\S))[A-H][1-8](?!\w)")
_CLOSING_WORD = re.compile(
    r"resign|w[io]n|los[et]|draw|agreed|stalemate|time|flag|forfeit|aufg|auf$|remis|patt?$|aband|nulle|tablas",
    re.IGNORECASE,
)
_RUSSIAN_KING = re.compile(r"[КK][рp](?=[x:х]?[a-hасе][1-8])")
_LIKE_LATIN = re.compile(r"[асех](?=[1-8]|[1-8]?[-x:х]?[a-hасе][1-8])")
_NEW_PARAGRAPH = re.compile(r"\n[ \t]*\n[ \t]*\Z")


@dataclass
class MainLine:
    moves: list[Written] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The comments after each move."""
    paragraphs: set[int] = field(default_factory=set)
    """The places among the moves where a word follows a blank line."""
    result: str = ""
    fault: str = ""
    """Why the text after the last move could not be followed."""


def main_line(movetext: str) -> MainLine:
    """Everything at the top level that is, or was meant to be, a move. Signs and glyphs are dropped."""
    line = MainLine()
    depth = 0
    for token in _TOKEN.finditer(_with_latin_squares(movetext)):
        kind = token.lastgroup
        if kind == "open":
            depth += 1
        elif kind == "close":
            depth = max(0, depth - 1)
        elif kind and depth == 0:
            _add(line, token)
        line.fault = _fault(kind, depth, len(line.moves))
        if line.fault:
            return line
    if depth:
        line.fault = reason("open_variation")
    _drop_closing_words(line)
    return line


def _with_latin_squares(movetext: str) -> str:
    """Typed on a Cyrillic keyboard, a, c, e and x only look like those letters."""
    movetext = _RUSSIAN_KING.sub("♔", movetext)
    return _LIKE_LATIN.sub(lambda letter: "acex"["асех".index(letter[0])], movetext)


def _add(line: MainLine, token: re.Match[str]) -> None:
    kind, text = token.lastgroup, token[0]
    if kind == "result":
        line.result = result_of(text)
    elif kind in ("move", "null", "word"):
        if kind == "word" and _NEW_PARAGRAPH.search(token.string, max(0, token.start() - 20), token.start()):
            line.paragraphs.add(len(line.moves))
        capitals = _CAPITALS.match(text)
        line.moves.append(Written(text, token["core"] or (capitals[0].lower() if capitals else "")))
        line.notes.append("")
    elif kind in ("comment", "command") and line.notes:
        line.notes[-1] = join_notes(line.notes[-1], text[1:-1] if kind == "comment" else text)


def _fault(kind: str | None, depth: int, plies: int) -> str:
    if kind == "unclosed":
        return reason("open_comment")
    if depth > limits.MAX_VARIATION_DEPTH:
        return reason("too_deep", limit=limits.MAX_VARIATION_DEPTH)
    if plies > limits.MAX_PLIES:
        return reason("too_long", limit=limits.MAX_PLIES // 2)
    return ""


def _drop_closing_words(line: MainLine) -> None:
    """After the last move may come "Black resigns", a paragraph of text, or ChessBase's null move.

    Any other word there stays, to be reported: it may be a move that was mistyped.
    """
    end = len(line.moves)
    while end and not line.moves[end - 1].core:
        end -= 1
    closing = [move.text for move in line.moves[end:]]
    if not closing:
        return
    remark = (
        end > 0
        and closing[0].isalpha()
        and (end in line.paragraphs or any(map(_CLOSING_WORD.match, closing)))
    )
    if remark:
        line.notes[end - 1] += f" {' '.join(closing)}"
    if remark or all(word in NULL_MOVES for word in closing):
        del line.moves[end:], line.notes[end:]

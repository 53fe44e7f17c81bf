"""The tokens of annotated or hand-typed movetext, and the main line among them."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from games.pgn import limits
from games.pgn.notation import CASTLING, MOVE, NULL_MOVES, PAWN_TAKES_FILE, Written
from games.pgn.parsed_moves import join_notes
from games.pgn.syntax import COMMENT, DASHES, FIGURINES, FLAT_COMMENT, LINE_COMMENT, RESULT, result_of
from games.skip_reasons import reason

_REMARK = r"(?i:e\.?[ ]?p\.?|ch|check|checkmate|mate|matt?|schach|échec|dis|dbl)|N|TN|D|RR"
_TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})|(?P<line_comment>{LINE_COMMENT})|(?P<command>\[%[^\]\[]*+\])
    |(?P<unclosed>\{{)|(?P<open>\()|(?P<close>\))
    |(?P<move>(?P<core>{CASTLING}|{MOVE}|{PAWN_TAKES_FILE}(?![\w.])):?(?:e\.?p\.?|ch|N)?
        (?:[+\#†‡]++[?!]*+|[?!]++|(?![\w@=])|(?==(?!\w))|(?=\d+\.|{RESULT})))
    |(?P<result>{RESULT})
    |(?P<null>(?:{"|".join(NULL_MOVES)})(?![\w+/-]))
    |(?P<nag>\$\d++)|(?P<clock>\d++(?>(?::\d\d)+))|\d++[ ]?[.…]++|\d++(?!\w)|(?:{_REMARK})(?!\w)
    |(?P<word>[\w{FIGURINES}@][\w{FIGURINES}{DASHES}@=+\#]*+)""",
    re.VERBOSE,
)
_CAPITALS = re.compile(r"(?<![\w%])(?:[KQRBN][A-H1-8]?X?|[A-H]X|(?<!\S))[A-H][1-8](?!\w)")
_CLOSING_WORD = re.compile(
    r"resign|w[io]n|los[et]|draw|agreed|stalemate|time|flag|forfeit|aufg|auf$|remis|patt?$|aband|nulle|tablas",
    re.IGNORECASE,
)
_CYRILLIC = re.compile(
    rf"{FLAT_COMMENT}|(?P<king>[КK][рp](?=[x:х]?[a-hасе][1-8]))"
    r"|(?P<letter>[асех](?=[1-8]|[1-8]?[-x:х]?[a-hасе][1-8]))"
)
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


def tokens(movetext: str) -> Iterator[re.Match[str]]:
    """The tokens in order, each with its kind in `lastgroup`. Move numbers and remarks have no kind."""
    return _TOKEN.finditer(movetext if movetext.isascii() else _CYRILLIC.sub(_in_latin, movetext))


def written_move(token: re.Match[str]) -> Written:
    """The move that a token of the kind move, null or word was meant to be."""
    if core := token["core"]:
        return Written(token[0], core)
    capitals = _CAPITALS.match(token[0])
    return Written(token[0], capitals[0].lower() if capitals else "")


def opens_paragraph(token: re.Match[str]) -> bool:
    return bool(_NEW_PARAGRAPH.search(token.string, max(0, token.start() - 20), token.start()))


def closing_remark(moves: Sequence[Written], paragraphs: Collection[int]) -> int:
    """Where "Black resigns" or a paragraph of text begins after the last move; `len(moves)` if none does.

    Any other word there stays a move, to be reported: it may be one that was mistyped.
    """
    end = len(moves)
    while end and not moves[end - 1].core:
        end -= 1
    words = [move.text for move in moves[end:]]
    is_text = end > 0 and words and words[0].isalpha()
    return end if is_text and (end in paragraphs or any(map(_CLOSING_WORD.match, words))) else len(moves)


def main_line(movetext: str) -> MainLine:
    """Everything at the top level that is, or was meant to be, a move. Signs and glyphs are dropped."""
    line = MainLine()
    depth = 0
    for token in tokens(movetext):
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


def _in_latin(match: re.Match[str]) -> str:
    """Typed on a Cyrillic keyboard, a, c, e and x only look like those letters. Comments stay as they are."""
    if match["letter"]:
        return "acex"["асех".index(match[0])]
    return "♔" if match["king"] else match[0]


def _add(line: MainLine, token: re.Match[str]) -> None:
    kind, text = token.lastgroup, token[0]
    if kind == "result":
        line.result = result_of(text)
    elif kind in ("move", "null", "word"):
        if kind == "word" and opens_paragraph(token):
            line.paragraphs.add(len(line.moves))
        line.moves.append(written_move(token))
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
    """Make a note of a closing remark, and drop the null moves with which ChessBase can end a game."""
    end = closing_remark(line.moves, line.paragraphs)
    if remark := " ".join(word.text for word in line.moves[end:]):
        line.notes[end - 1] += f" {remark}"
    while end and line.moves[end - 1].is_pass:
        end -= 1
    del line.moves[end:], line.notes[end:]

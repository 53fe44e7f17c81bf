"""Picking the main line out of annotated or hand-typed movetext."""

import re
from dataclasses import dataclass, field

from games.pgn import limits
from games.pgn.notation import CASTLING, MOVE, PAWN_TAKES_FILE, Written
from games.pgn.syntax import COMMENT, DASHES, FIGURINES, LINE_COMMENT, RESULT, result_of

NULL_MOVES = ("--", "Z0", "0000", "@@@@")

_REMARK = r"(?i:e\.?[ ]?p\.?|ch|check|checkmate|mate|matt?|schach|échec|dis|dbl)|N|TN|D|RR"
_TOKEN = re.compile(
    rf"""(?P<comment>{COMMENT})|(?P<line_comment>{LINE_COMMENT})|(?P<command>\[%[^\]\[]*+\])
    |(?P<unclosed>\{{)|(?P<open>\()|(?P<close>\))
    |(?P<move>(?P<core>{CASTLING}|{MOVE}|{PAWN_TAKES_FILE}(?![\w.])):?(?:e\.?p\.?|ch|N)?
        (?:[+\#†‡]++[?!]*+|[?!]++|(?![\w@=])|(?==(?!\w))|(?=\d+\.|{RESULT})))
    |(?P<result>{RESULT})
    |(?P<null>(?:{"|".join(NULL_MOVES)})(?![\w+/-]))
    |\$\d++|\d++(?::\d\d)++|\d++[ ]?[.…]++|\d++(?!\w)|(?:{_REMARK})(?!\w)
    |(?P<word>[\w{FIGURINES}@][\w{FIGURINES}{DASHES}@=+\#]*+)""",
    re.VERBOSE,
)
_CAPITALS = re.compile(r"(?<![\w%])(?:[KQRBN][A-H1-8]?X?|[A-H]X|(?<!\S))[A-H][1-8](?!\w)")
_PROSE = re.compile(r"(?![A-Z]?[a-h]?x)[^\W\d]{4,}")


@dataclass
class MainLine:
    moves: list[Written] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """The comments after each move."""
    result: str = ""
    fault: str = ""
    """Why the text after the last move could not be followed."""


def main_line(movetext: str) -> MainLine:
    """Everything at the top level that is, or was meant to be, a move. Signs and glyphs are dropped."""
    line = MainLine()
    depth = 0
    for token in _TOKEN.finditer(movetext):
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
        line.fault = "A variation is never closed"
    _drop_closing_words(line)
    return line


def _add(line: MainLine, token: re.Match[str]) -> None:
    kind, text = token.lastgroup, token[0]
    if kind == "result":
        line.result = result_of(text)
    elif kind in ("move", "null", "word"):
        capitals = _CAPITALS.match(text)
        line.moves.append(Written(text, token["core"] or (capitals[0].lower() if capitals else "")))
        line.notes.append("")
    elif kind in ("comment", "command") and line.notes:
        note = text[1:-1] if kind == "comment" else text
        # Past this length a note is prose, and joining thousands of comments would take quadratic time.
        if note and len(line.notes[-1]) < 10_000:
            line.notes[-1] = f"{line.notes[-1]} {note}" if line.notes[-1] else note


def _fault(kind: str | None, depth: int, plies: int) -> str:
    if kind == "unclosed":
        return "A comment is never closed"
    if depth > limits.MAX_VARIATION_DEPTH:
        return f"Variations are nested more than {limits.MAX_VARIATION_DEPTH} deep"
    if plies > limits.MAX_PLIES:
        return f"The game is longer than {limits.MAX_PLIES // 2:,} moves"
    return ""


def _drop_closing_words(line: MainLine) -> None:
    """Words such as "Black resigns" may follow the last move, and ChessBase may put a null move there."""
    end = len(line.moves)
    while end and not line.moves[end - 1].core:
        end -= 1
    closing = [move.text for move in line.moves[end:]]
    if closing and (closing[0] in NULL_MOVES or (end and _PROSE.fullmatch(closing[0]))):
        del line.moves[end:], line.notes[end:]
        if end and closing[0] not in NULL_MOVES:
            line.notes[-1] = f"{line.notes[-1]} {' '.join(closing)}"

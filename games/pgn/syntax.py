"""The patterns that finding a game and reading it must agree on.

A repeated group is written `(?>(?:...)*)`, never possessively: Python before 3.11.5, which Debian 12 has,
matches a possessive group wrongly.
"""

import re

DASHES = r"\-‐‑‒–—−"
DASH = f"[{DASHES}]"
FIGURINES = "♔♕♖♗♘♙♚♛♜♝♞♟"
PIECE_LETTERS = "A-DF-HJ-TVWXZŞŽДКЛОСТФЦΑΒΙΠΡ"
"""The piece letters of all the languages in games.pgn.notation."""

_HALF = r"(?:1/2|½|0[.,]5)"
_TO = rf"[ ]?[{DASHES}:][ ]?"
RESULT = rf"(?:(?:1{_TO}0(?!{DASH}0)|0{_TO}1|{_HALF}{_TO}{_HALF}|1/2|½)(?![\w/])|\*)"

DOUBLE_FORFEIT = rf"(?:0F?{_TO}0F?|{DASH}[ ]?[/:][ ]?{DASH}|{DASH}{DASH})"

SAN = r"[NBRQK][a-h]?[1-8]?x?[a-h][1-8]|[a-h](?:x[a-h])?(?:[2-7]|[18]=[NBRQ])|O-O(?:-O)?"
_CLOCK_ONLY = r"\{[ ]?\[%clk[ ][0-9]:[0-5][0-9]:[0-5][0-9](?:\.[0-9])?\][ ]?\}"
_EXPORTED_PLY = rf"(?:{SAN})[+#]?[ \n](?:{_CLOCK_ONLY}[ \n])?"
EXPORTED = (
    rf"\n\n1\.[ ]{_EXPORTED_PLY}(?>(?:(?:(?!1\.[ \n])[0-9]{{1,4}}+\.{{1,3}}+[ \n])?{_EXPORTED_PLY})*)"
    r"(?P<result>1-0|0-1|1/2-1/2)(?=\n\n|\s*\Z)"
)
"""A whole game's moves just as the two sites write them, with or without clocks."""

TAG_OPENING = r'\[[ \t]*[A-Za-z]\w*+[ \t]*["“„]'

FLAT_COMMENT = r"\{[^{}]*+\}"
# A brace inside a comment is either a nested comment or a sign that the first was never closed. Stopping
# at a tag keeps an unclosed comment from swallowing the games after it.
_BEFORE_A_TAG = rf"[^{{}}\[]++|(?!{TAG_OPENING})\["
_NESTED = rf"\{{(?>(?:{_BEFORE_A_TAG}|{FLAT_COMMENT})*)\}}"
_WITH_A_STRAY_BRACE = rf"\{{(?>(?:{_BEFORE_A_TAG}|\{{)*)\}}"
COMMENT = rf"(?:{FLAT_COMMENT}|{_NESTED}|{_WITH_A_STRAY_BRACE})"
LINE_COMMENT = r"(?:;|(?<![^\n])%)[^\n]*+"


def result_of(text: str) -> str:
    """The standard spelling of text that matches RESULT."""
    if text == "*":
        return text
    if any(half in text for half in ("/", "½", "5")):
        return "1/2-1/2"
    return "1-0" if text[0] == "1" else "0-1"


_DOUBLE_FORFEIT = re.compile(DOUBLE_FORFEIT)
_RESULT = re.compile(RESULT)
_RESULT_WORDS = {
    **dict.fromkeys(("+-", "+/-", "+:-", "1f-0f"), "1-0"),
    **dict.fromkeys(("-+", "-/+", "-:+", "0f-1f"), "0-1"),
    **dict.fromkeys(("draw", "remis", "=", "=-="), "1/2-1/2"),
}


def tag_result(text: str) -> str:
    """The standard spelling of a Result tag; empty if it names no result."""
    match = _RESULT.match(text)
    return result_of(match[0]) if match else _RESULT_WORDS.get(text.lower(), "")


def is_double_forfeit(result_tag: str) -> bool:
    return bool(_DOUBLE_FORFEIT.fullmatch(result_tag))

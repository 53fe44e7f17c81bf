"""The signs that annotators put after a move, and their numbers (NAGs) in PGN."""

import re

from games.pgn.syntax import DASH

_MOVE_MARKS = {1: "!", 2: "?", 3: "!!", 4: "??", 5: "!?", 6: "?!"}
_SPELLINGS = {
    **_MOVE_MARKS,
    7: "□",
    10: "=",
    13: "∞",
    14: "+= +/= ⩲",
    15: "=+ =/+ ⩱",
    16: "+/- ±",
    17: "-/+ ∓",
    18: "+-",
    19: "-+",
    22: "⨀",
    32: "⟳",
    36: "↑",
    40: "→",
    44: "=/∞ =∞",
    132: "⇆",
    140: "∆",
    146: "N TN",
}
_NAGS = {sign: nag for nag, signs in _SPELLINGS.items() for sign in signs.split()}
_SIGN = re.compile(rf"(\$[0-9]{{1,3}}(?![0-9])|{'|'.join(map(re.escape, sorted(_NAGS, key=len)[::-1]))})")
_DASH = re.compile(DASH)
_SAYS_NOTHING = re.compile(r"e\.? ?p\.?|ch|[\s.…,:+#†‡-]")
"""Punctuation, and the signs of a check or a capture, which the move itself shows."""


def sign_of(nag: int) -> str:
    """A NAG as it is printed after a move; empty if it has no usual sign."""
    return _MOVE_MARKS.get(nag) or (f" {_SPELLINGS[nag].split()[0]}" if nag in _SPELLINGS else "")


def read_signs(text: str) -> tuple[list[int], str]:
    """The NAGs in the text between two moves, and whatever else it says."""
    parts = _SIGN.split(_DASH.sub("-", text))
    nags = [_NAGS.get(sign) or int(sign[1:]) for sign in parts[1::2]]
    return nags, _SAYS_NOTHING.sub("", "".join(parts[::2]))

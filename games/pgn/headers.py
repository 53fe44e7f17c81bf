"""The tags above a game, as programs and people write them."""

import re

from games.pgn.syntax import FLAT_COMMENT, LINE_COMMENT, TAG_OPENING

_USUAL = (
    "event",
    "site",
    "date",
    "round",
    "white",
    "black",
    "result",
    "whiteelo",
    "blackelo",
    "fen",
    "variant",
)
_USUAL_NAME = f"(?i:{'|'.join(_USUAL)})"

TAG_START = rf"(?:{TAG_OPENING}|(?<![^\n])\[{_USUAL_NAME}[ \t])"

_BETWEEN = rf"(?:\s++|{LINE_COMMENT}|{FLAT_COMMENT})*+"
_TAG = re.compile(
    rf"""{_BETWEEN}\[[ \t]*([A-Za-z]\w*+)(?:
        [ \t]*"((?:[^"\\\n]++|\\.)*+)"[ \t]*\]          # by the standard
      | [ \t]*+["“„'‘]([^\n]{{0,300}}?)["”“'’][ \t]*\]   # inner quotes not escaped, or typographic ones
      | [ \t]++["“„]?([^\n]{{0,300}}?)["”“]?\]?[ \t]*+$  # a quote or the bracket left out
    )""",
    re.VERBOSE | re.MULTILINE,
)
_ESCAPED = re.compile(r'\\(["\\])')
_LABEL = re.compile(rf"^[ \t]*({_USUAL_NAME})[ \t]*:[ \t]*(.*)", re.MULTILINE)


def read_tags(text: str, position: int, limit: int) -> tuple[dict[str, str], int]:
    """One game's tags by lower-case name, and where they end."""
    tags: dict[str, str] = {}
    while match := _TAG.match(text, position, limit):
        name, value = match[1].lower(), match[match.lastindex or 0]
        if name in tags and _opens_next_game(name, tags):
            break
        tags[name] = (_ESCAPED.sub(r"\1", value) if "\\" in value else value).strip()
        position = match.end()
    return tags, position


def read_labels(text: str) -> dict[str, str]:
    """Lines such as `White: Morphy`, which head a typed score sheet."""
    return {name.lower(): value.strip() for name, value in _LABEL.findall(text)}


def describe_a_game(tags: dict[str, str]) -> bool:
    """Other formats have lines like `[section "name"]` too."""
    return any(name in tags for name in _USUAL)


def _opens_next_game(repeated: str, tags: dict[str, str]) -> bool:
    return "black" in tags and repeated in ("event", next(iter(tags)))

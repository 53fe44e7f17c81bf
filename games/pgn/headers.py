"""The tags above a game, as programs and people write them."""

import re

from games.pgn.syntax import FLAT_COMMENT, LINE_COMMENT, TAG_OPENING

_STANDARD = (
    "Event",
    "Site",
    "Date",
    "Round",
    "White",
    "Black",
    "Result",
    "WhiteElo",
    "BlackElo",
    "FEN",
    "Variant",
)
_SPELLINGS = (*_STANDARD, "SetUp", "Orientation", "StudyName", "ChapterName")
_USUAL = tuple(map(str.lower, _STANDARD))
_USUAL_NAME = f"(?i:{'|'.join(_USUAL)})"

TAG_START = rf"(?:{TAG_OPENING}|(?<![^\n])\[{_USUAL_NAME}[ \t])"

_USUAL_BLOCK = 2000
"""How many characters are searched for the end of the tags: more than any program writes for one game."""

_BETWEEN = rf"(?>(?:\s++|{LINE_COMMENT}|{FLAT_COMMENT})*)"
_TAG = re.compile(
    rf"""{_BETWEEN}\[[ \t]*([A-Za-z]\w*+)(?:
        [ \t]*"((?>(?:[^"\\\n]++|\\.)*))"[ \t]*\]          # by the standard
      | [ \t]*+["“„'‘]([^\n]{{0,300}}?)["”“'’][ \t]*\]   # inner quotes not escaped, or typographic ones
      | [ \t]++["“„]?([^\n]{{0,300}}?)["”“]?\]?[ \t]*+$  # a quote or the bracket left out
    )""",
    re.VERBOSE | re.MULTILINE,
)
_EXPORTED_TAG = re.compile(r'\[([A-Za-z]++) "([^"]*+)"\]\n')
_NAME = re.compile(r"\[[ \t]*+([A-Za-z]\w*+)")
_ESCAPED = re.compile(r'\\(["\\])')
_LABEL = re.compile(rf"^[ \t]*({_USUAL_NAME})[ \t]*:[ \t]*(.*)", re.MULTILINE)


def read_tags(text: str, position: int, limit: int) -> tuple[dict[str, str], int]:
    """One game's tags by lower-case name, and where they end."""
    tags, position = _exported_tags(text, position, limit)
    while match := _TAG.match(text, position, limit):
        name, value = match[1].lower(), match[match.lastindex or 0]
        if name in tags and _opens_next_game(name, tags):
            break
        tags[name] = (_ESCAPED.sub(r"\1", value) if "\\" in value else value).strip()
        position = match.end()
    return tags, position


def as_spelled(tags: dict[str, str], text: str) -> dict[str, str]:
    """The tags by their names as the standard spells them, or else as the game's text does."""
    names = {name.lower(): name for name in (*_NAME.findall(text)[::-1], *_SPELLINGS)}
    return {names.get(name, name.title()): value for name, value in tags.items()}


def read_labels(text: str) -> dict[str, str]:
    """Lines such as `White: Morphy`, which head a typed score sheet."""
    return {name.lower(): value.strip() for name, value in _LABEL.findall(text)}


def describe_a_game(tags: dict[str, str]) -> bool:
    """Whether the tags are a game's, since other formats have lines like `[section "name"]` too."""
    return any(name in tags for name in _USUAL)


def _exported_tags(text: str, position: int, limit: int) -> tuple[dict[str, str], int]:
    """The block above the first blank line in one step, if each of its lines is a tag with no escapes."""
    end = text.find("\n\n", position, min(limit, position + _USUAL_BLOCK)) + 1
    block = text[position:end]
    parts = _EXPORTED_TAG.split(block)
    tags = dict(zip(map(str.lower, parts[1::3]), map(str.strip, parts[2::3]), strict=True))
    if tags and len(tags) == block.count("\n") and not any(parts[::3]) and "\\" not in block:
        return tags, end - 1
    return {}, position


def _opens_next_game(repeated: str, tags: dict[str, str]) -> bool:
    """Whether a tag that comes again begins another game, as after a position that has no moves."""
    complete = any(name in tags for name in ("black", "result", "fen"))
    return complete and repeated in ("event", "fen", next(iter(tags)))

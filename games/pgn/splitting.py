"""Cutting a stream of text into games, without relying on blank lines or on any one tag."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.pgn import headers, limits
from games.pgn.headers import TAG_START
from games.pgn.syntax import (
    COMMENT,
    DASH,
    EXPORTED,
    FIGURINES,
    FLAT_COMMENT,
    LINE_COMMENT,
    PIECE_LETTERS,
    RESULT,
    result_of,
)
from games.pgn.unpacking import Damaged
from games.record import Unreadable
from translations import _

_MOVE = rf"(?:Кр|[A-Znbrqk{PIECE_LETTERS}{FIGURINES}])?[a-h]?[1-8]?[-x:]?[a-hA-H][1-8]"
_FIRST_MOVE = rf"1[ \t]*+[.)]?\s*+{_MOVE}"
# The count keeps a long run of comments from being read again at each of its lines.
_OPENING = rf"(?>(?:{FLAT_COMMENT}\s*+){{0,8}}){_FIRST_MOVE}"
_START = re.compile(rf"(?P<tag>{TAG_START})|^[ \t]*+(?:{_OPENING}|{_MOVE}[ ]{_MOVE}[ ]{_MOVE})", re.MULTILINE)
_TAGS_ON_A_NEW_LINE = re.compile(rf"^{TAG_START}", re.MULTILINE)
_ANY_TAG = re.compile(TAG_START)
_FIRST_MOVE_NEXT = re.compile(rf"\s*+(?={_OPENING})")
_LATER_MOVE_NEXT = re.compile(rf"[ \t]*+(?:\n?(?!1\.[^.])\d++\.++\s*+)?(?:{_MOVE}|[O0]{DASH}[O0])")
_TWO_MOVES = re.compile(r"(?>(?:[^a-h]++|[a-h](?![1-8]))*)[a-h][1-8].*?[a-h][1-8]", re.DOTALL)
_PREAMBLE = re.compile(rf"(?>(?:\s++|{COMMENT}|{LINE_COMMENT})*)")
_RESTART = rf"\n[ \t]*+1\.[ \t]*+{_MOVE}"
# The usual text is passed a whole move at a time, which is only a matter of speed.
_USUAL_PLY = r"(?:[0-9]++\.++[ ]?)?[a-hNBRQKO][^\s{()\[;%]*+[ ](?:\{[^{}]*+\}[ ])?"
# Runs over everything that cannot end a game, then names what stopped it.
_STOP = re.compile(
    rf"""(?>(?:{_USUAL_PLY}|[ ]++|(?!{RESULT})[^\s{{()\[;%]++|{FLAT_COMMENT}|(?!{_RESTART})\s
        |{LINE_COMMENT}|{COMMENT}|%|(?!{TAG_START})\[)*)
    (?:(?P<result>{RESULT})|(?P<open>\()|(?P<close>\))|(?P<unclosed>\{{)|(?P<restart>\n)|(?P<end>))""",
    re.VERBOSE,
)
_EXPORTED = re.compile(EXPORTED)
_FIRST_MOVES_SPAN = 4096
_OVERLAP = 256
"""The characters kept when a stretch of text is passed over, in case a game starts astride its end."""


@dataclass(frozen=True)
class RawGame:
    tags: dict[str, str]
    """The tags, by lower-case name."""
    movetext: str
    marker: str
    """The result that closes the moves, in standard spelling; empty when there is none."""
    text: str
    oversized: bool = False
    at_end: bool = False
    """Whether nothing follows the game in the file."""
    exported: str = ""
    """The movetext again, if it is known to match EXPORTED."""


class Splitter:
    """The games of a text. It holds a window that is always long enough for the longest game allowed."""

    def __init__(self, chunks: Iterable[str]) -> None:
        self._chunks = iter(chunks)
        self._text = ""
        self._at = 0
        self._dropped = 0
        self._last_game_end = 0
        self._more = True
        self._damage: Damaged | None = None

    @property
    def share_split(self) -> float:
        """The share of the text taken in so far that has been split into games."""
        return (self._dropped + self._at) / max(1, self._dropped + len(self._text))

    def __iter__(self) -> Iterator[RawGame]:
        false_starts = 0
        while (labels := self._find_start()) is not None:
            game = self._take_game(labels)
            false_starts = 0 if game else false_starts + 1
            if false_starts > limits.MAX_FALSE_STARTS:
                raise Unreadable(_("The file has a long run of bracketed text with no game in it."))
            if game is None:
                continue
            if self._damage and not game.marker and self._text.find("\n[", self._at) < 0:
                break
            yield game
            if game.oversized:
                self._leave_oversized_game()
            self._last_game_end = self._dropped + self._at
        if self._damage:
            raise self._damage

    def _fill(self) -> None:
        if not self._more or len(self._text) - self._at > limits.MAX_GAME_CHARS:
            return
        # One character of history lets the patterns see whether they stand at the start of a line.
        drop = max(0, self._at - 1)
        parts = [self._text[drop:]]
        size = len(parts[0])
        try:
            while size <= 2 * limits.MAX_GAME_CHARS:
                parts.append(next(self._chunks))
                size += len(parts[-1])
        except StopIteration:
            self._more = False
        except Damaged as damage:
            self._more, self._damage = False, damage
        self._text, self._at, self._dropped = "".join(parts), self._at - drop, self._dropped + drop

    def _search(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        while True:
            if self._dropped + self._at - self._last_game_end > limits.MAX_GAP_CHARS:
                gap = limits.MAX_GAP_CHARS // limits.MB
                raise Unreadable(
                    _("The file has more than {gap} MB of text in a row with no game in it.").format(gap=gap)
                )
            self._fill()
            match = pattern.search(self._text, self._at)
            if match or not self._more:
                return match
            self._at = len(self._text) - _OVERLAP

    def _find_start(self) -> dict[str, str] | None:
        """Moves to the next game, and gives the labels above it if it has no tags. None at the end."""
        match = _FIRST_MOVE_NEXT.match(self._text, self._at)
        if match:
            self._at = match.end()
            return {}
        match = self._search(_START)
        if not match:
            return None
        above, self._at = self._text[self._at : match.start()], match.start()
        return {} if match["tag"] else headers.read_labels(above)

    def _take_game(self, labels: dict[str, str]) -> RawGame | None:
        self._fill()
        text, start = self._text, self._at
        limit = min(len(text), start + limits.MAX_GAME_CHARS)
        tags, body = headers.read_tags(text, start, limit)
        is_game = headers.describe_a_game(tags) or (tags and _FIRST_MOVE_NEXT.match(text, body, limit))
        if text[start] == "[" and not is_game:
            self._at = max(body, start + 1)
            return None
        if usual := _EXPORTED.match(text, body, limit):
            moves, self._at = text[body : usual.start("result")], usual.end()
            whole = text[start : self._at]
            return RawGame(tags or labels, moves, usual["result"], whole, False, self._at == len(text), moves)
        moves_end, self._at, marker = _end_of_moves(text, body, limit)
        oversized = self._at == limit < len(text)
        at_end = self._at == len(text)
        return RawGame(
            tags or labels, text[body:moves_end], marker, text[start : self._at], oversized, at_end
        )

    def _leave_oversized_game(self) -> None:
        match = self._search(_TAGS_ON_A_NEW_LINE)
        self._at = match.start() if match else len(self._text)


def _end_of_moves(text: str, position: int, limit: int) -> tuple[int, int, str]:
    """Where the moves end, where the game ends, and the result between the two."""
    depth = 0
    if preamble := _PREAMBLE.match(text, position, limit):
        position = preamble.end()
    start = position
    while (stop := _STOP.match(text, position, limit)) and stop.lastgroup != "end":
        position, kind = stop.end(), stop.lastgroup
        if kind == "unclosed":
            tag = _ANY_TAG.search(text, position, limit)
            position = tag.start() if tag else limit
        elif kind in ("open", "close"):
            depth = depth + 1 if kind == "open" else max(0, depth - 1)
            if depth > limits.MAX_VARIATION_DEPTH:
                tag = _TAGS_ON_A_NEW_LINE.search(text, position, limit)
                position = tag.start() if tag else limit
        elif kind == "restart":
            # Some programs number Black's first move "1." as well, on a line of its own.
            if depth == 0 and _TWO_MOVES.match(text, start, min(position, start + _FIRST_MOVES_SPAN)):
                return position, position, ""
        elif depth == 0 and not _LATER_MOVE_NEXT.match(text, position, limit):
            return stop.start("result"), position, result_of(stop["result"])
    end = stop.end() if stop else limit
    return end, end, ""

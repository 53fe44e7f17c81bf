"""Movetext as the flat list of moves, comments, signs and brackets that a tree is grown from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

from games.pgn import limits
from games.pgn.notation import Alphabet, Written, is_lower_case, likely_alphabets
from games.pgn.syntax import result_of
from games.pgn.tokens import closing_remark, opens_paragraph, tokens, written_move
from games.skip_reasons import reason

_NOVELTY = ("N", "TN")
_KEPT_REMARKS = ("D", "RR")
"""A diagram and an editor's remark. The other remarks repeat what the move shows, or are signs."""


@dataclass
class TreeTokens:
    tokens: list[tuple[str, Written]] = field(default_factory=list)
    """Each with its kind: move, comment, signs, open or close. No bracket closes before it has opened."""
    main_line: list[Written] = field(default_factory=list)
    result: str = ""
    fault: str = ""
    """Why the text could not be followed to its end."""

    @cached_property
    def moves(self) -> list[Written]:
        return [token for kind, token in self.tokens if kind == "move"]

    @cached_property
    def lower_case(self) -> bool:
        return is_lower_case(self.moves)

    def alphabets(self, earlier: Sequence[Alphabet]) -> list[Alphabet]:
        """The alphabets that fit these moves, preferring those of earlier games in the file."""
        return likely_alphabets(self.moves, earlier)


def tree_tokens(movetext: str, plies: int | None = None) -> TreeTokens:
    """All that the text says. With `plies`, it is left once the main line is longer than that."""
    collector, token = _Collector(), None
    found = collector.found
    for token in tokens(movetext):
        collector.take(token)
        if found.fault or (plies is not None and len(found.main_line) > plies):
            return found
    collector.finish(token.string if token else "")
    return found


class _Collector:
    def __init__(self) -> None:
        self.found = TreeTokens()
        self._depth = 0
        self._signs_from = 0
        self._main_places: list[int] = []
        self._paragraphs: set[int] = set()

    def take(self, token: re.Match[str]) -> None:
        kind, text = token.lastgroup, token[0]
        if kind == "nag" or text in _NOVELTY:
            return
        if (signs := token.string[self._signs_from : token.start()]).strip():
            self._add("signs", signs)
        self._signs_from = token.end("core") if kind == "move" else token.end()
        # The games reader passes over variations, so they may hold plain words: (better was 2. d4).
        if kind in ("move", "null") or (kind == "word" and not (self._depth and text.isalpha())):
            self._add_move(token)
        elif kind in ("open", "close"):
            self._add_bracket(kind)
        elif kind == "unclosed":
            self.found.fault = f"{reason('open_comment')}."
        elif kind == "result" and not self._depth:
            self.found.result = result_of(text)
        elif kind in ("comment", "line_comment"):
            self._add("comment", text[1 : -1 if kind == "comment" else None].strip())
        elif kind or text in _KEPT_REMARKS:
            self._add("comment", text.strip("*"))

    def finish(self, text: str) -> None:
        """Take the last signs, and make one comment of closing words such as "Black resigns"."""
        found = self.found
        self._add("signs", text[self._signs_from :])
        if self._depth:
            found.fault = f"{reason('open_variation')}."
        start = closing_remark(found.main_line, self._paragraphs)
        remark = " ".join(word.text for word in found.main_line[start:])
        for place in self._main_places[start:]:
            found.tokens[place], remark = ("comment", Written(remark)), ""
        del found.main_line[start:]

    def _add(self, kind: str, text: str = "") -> None:
        self.found.tokens.append((kind, Written(text)))

    def _add_move(self, token: re.Match[str]) -> None:
        move = written_move(token)
        if not self._depth:
            if not move.core and opens_paragraph(token):
                self._paragraphs.add(len(self._main_places))
            self._main_places.append(len(self.found.tokens))
            self.found.main_line.append(move)
        self.found.tokens.append(("move", move))

    def _add_bracket(self, kind: str) -> None:
        if kind == "open" or self._depth:
            self._depth += 1 if kind == "open" else -1
            self._add(kind)
        if self._depth > limits.MAX_VARIATION_DEPTH:
            self.found.fault = f"{reason('too_deep', limit=limits.MAX_VARIATION_DEPTH)}."

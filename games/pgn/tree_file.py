"""Reading every game of a small file, or of pasted text, as a tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import BinaryIO

import chess.pgn

from games.pgn import limits, not_pgn
from games.pgn.game import without_double_forfeit
from games.pgn.notation import ALPHABETS
from games.pgn.splitting import RawGame, Splitter
from games.pgn.syntax import FLAT_COMMENT
from games.pgn.text_stream import Text
from games.pgn.tokens import tokens
from games.pgn.tree import Tree, grow_tree, walk
from games.pgn.tree_tokens import tree_tokens
from games.pgn.unpacking import Damaged, chunks_of, head_of, plain_files
from games.record import Unreadable
from games.skip_reasons import reason
from games.standard_chess import check_variant
from games.text import clean
from translations import _

MOST_CHARS = 1 * limits.MB
_LEAST_MEMBER_CHARS = 1000
"""What each file of an archive counts for, so that a great many empty ones are refused too."""
_COMMENTS = re.compile(rf"(?>(?:\s*+{FLAT_COMMENT})*)")


@dataclass(frozen=True)
class TreeFile:
    """The games of a file, found but not yet played through."""

    games: list[RawGame]
    passed_over: str
    """A sentence that quotes any text outside the games; empty if there is none."""
    assumed_western: bool = False
    text: str = ""
    """The whole of a file, unpacked and decoded."""

    def trees(self, plies: int | None = None, most_moves: int | None = None) -> Iterator[Tree | str]:
        """Each game's tree, or the sentence that says why it has none."""
        alphabets = list(ALPHABETS)
        for raw in map(without_double_forfeit, self.games):
            written = tree_tokens(raw.movetext, plies)
            alphabets = written.alphabets(alphabets)
            if most_moves and len(written.moves) > most_moves:
                yield _("It has more than {limit:,} moves in all its lines.").format(limit=most_moves)
                continue
            try:
                check_variant(raw.tags.get("variant", ""))
                yield grow_tree(raw, written, alphabets, plies)
            except ValueError as error:
                yield str(error)


def open_file(file: BinaryIO, encoding: str = "") -> TreeFile:
    """The games of a file or an archive. Raises Unreadable if there are none, or it is too large."""
    texts, size, western, refusal = [], 0, False, ""
    try:
        for plain in plain_files(file):
            binary = not_pgn.binary_format(head_of(plain))
            text, pieces = Text(chunks_of(plain), encoding), []
            for piece in text:
                pieces.append(piece)
                if (size := size + len(piece)) > MOST_CHARS:
                    raise Unreadable(binary or _("The file can hold 1 MB of PGN at most."))
            size, refusal = size + _LEAST_MEMBER_CHARS, binary or refusal
            if not binary:
                texts.append("".join(pieces))
                western |= text.assumed_western
    except Damaged:
        raise Unreadable(_("The file is damaged or cut short.")) from None
    if refusal and not texts:
        raise Unreadable(refusal)
    joined = "\n\n".join(texts)
    return replace(_split(joined), assumed_western=western, text=joined)


def open_text(pasted: str) -> TreeFile:
    """The games of pasted text. Raises Unreadable if there are none."""
    return _split("".join(Text([pasted.encode(errors="replace")])))


def only_game(pasted: str, most_moves: int | None = None) -> chess.pgn.Game:
    """The one game in some text. Raises ValueError, with a sentence for the user, unless all is read."""
    file = open_text(pasted)
    if len(file.games) > 1 or file.passed_over:
        raise ValueError(_("It must be one game of PGN, with nothing else."))
    return whole(next(file.trees(most_moves=most_moves)))


def whole(tree: Tree | str) -> chess.pgn.Game:
    """The game of a tree that is to be stored. Raises ValueError with its first fault, if it has one."""
    if isinstance(tree, str) or tree.faults:
        raise ValueError(tree if isinstance(tree, str) else tree.faults[0])
    # Joining repeated moves can nest lines more deeply than their text did.
    depths: dict[chess.pgn.GameNode, int] = {tree.game: 0}
    for node in walk(tree.game):
        depths[node] = depths[node.parent] + (node is not node.parent.variations[0])
    if max(depths.values()) > limits.MAX_VARIATION_DEPTH:
        raise ValueError(f"{reason('too_deep', limit=limits.MAX_VARIATION_DEPTH)}.")
    return tree.game


def _split(text: str) -> TreeFile:
    games, strays, at = [], [], 0
    for raw in Splitter([text]):
        start = text.index(raw.text, at)
        strays.append(text[at:start])
        at = start + len(raw.text)
        games.append(raw)
    strays.append(text[at:])
    if not games:
        return TreeFile([_fragment(text)], "")
    for place, game in enumerate(games):
        # A comment after the result belongs to the game's last move.
        if comments := _COMMENTS.match(strays[place + 1]):
            games[place] = replace(game, movetext=f"{game.movetext}\n{comments[0]}")
            strays[place + 1] = strays[place + 1][comments.end() :]
    words = clean(" ".join(strays), 60)
    said = _("Text outside the games was left out: “{words}”.").format(words=words) if words else ""
    return TreeFile(games, said)


def _fragment(text: str) -> RawGame:
    """Text that is too short for the splitter to be sure of, such as `e4 e5` or a lone comment."""
    first = next((token.lastgroup for token in tokens(text) if token.lastgroup), None)
    if first not in ("move", "comment", "unclosed", "result"):
        raise Unreadable(not_pgn.no_games(text[:100].encode()))
    return RawGame({}, text, "", "")

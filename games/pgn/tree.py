"""Reading one game of PGN as a tree, with its variations, comments and signs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import chess
import chess.pgn

from games.fen import is_diagram, read_fen
from games.pgn import limits
from games.pgn.headers import as_spelled, read_tags
from games.pgn.notation import (
    ENGLISH,
    Alphabet,
    BadMove,
    Written,
    distinct_alphabets,
    move_fault,
    puts_king_in_centre,
    resolve,
)
from games.pgn.plain import play_plain_tree
from games.pgn.short_string_cache import ShortStringCache
from games.pgn.signs import read_signs
from games.pgn.splitting import RawGame
from games.pgn.syntax import tag_result
from games.pgn.tree_tokens import TreeTokens, tree_tokens
from games.skip_reasons import reason

_COMMAND = re.compile(r"\[%[^\][]*+\]|\[#\]")
_MOVES = ShortStringCache(chess.Move.from_uci)
_LEAST_EXPORTED = 200
"""The moves from which a tree is taken for a program's export, whose check signs need no mending."""


class Move(chess.pgn.ChildNode):
    """A node that remembers how it is written, which python-chess works out by replaying the line."""

    written: str

    def san(self) -> str:
        return self.written


@dataclass(frozen=True)
class Tree:
    game: chess.pgn.Game
    """Every move that could be read. A move that stands twice in one position is one node."""
    faults: list[str]
    """A sentence for each place where a line stops before its text does."""


def read_tree(pgn: str, plies: int | None = None) -> Tree:
    """The tree of one stored game. With `plies`, only that many moves of each line are read."""
    tags, body = read_tags(pgn, 0, len(pgn))
    raw = RawGame(tags, pgn[body:], "", pgn)
    written = tree_tokens(raw.movetext, plies)
    return grow_tree(raw, written, written.alphabets([ENGLISH]), plies)


def grow_tree(raw: RawGame, written: TreeTokens, alphabets: Sequence[Alphabet], plies: int | None) -> Tree:
    """The tree in the first alphabet that reads it all, or else in the one that reads most of it.

    Raises ValueError, with a sentence for the user, if the set-up position cannot be read.
    """
    start = read_fen(raw.tags.get("fen") or chess.STARTING_FEN, diagrams=True)
    tags = as_spelled(raw.tags, raw.text)
    result = raw.marker or written.result or "*"
    tags["Result"] = tag_result(tags.get("Result", "")).strip("*") or result
    is_export = plies is None and len(written.moves) >= _LEAST_EXPORTED and alphabets[0] is ENGLISH
    plain = play_plain_tree(written.tokens, start.fen()) if is_export and not is_diagram(start) else None
    attempts = []
    for alphabet in distinct_alphabets(alphabets, written.moves):
        game = chess.pgn.Game()
        game.headers.update(tags)
        game.headers.pop("Variant", None)
        game.setup(start)
        attempts.append(grower := _Grower(game, written, alphabet, plies, plain))
        grower.grow()
        if not grower.faults:
            break
    best = max(attempts, key=lambda attempt: attempt.played)
    return Tree(best.game, ([written.fault] if written.fault else []) + best.faults)


def words_of(node: chess.pgn.GameNode) -> str:
    """A node's comments, without arrows, clocks, diagram marks and other commands."""
    return "\n".join(filter(None, map(without_commands, node.comments)))


def without_commands(comment: str) -> str:
    return _COMMAND.sub("", comment).strip()


def commands_of(node: chess.pgn.GameNode) -> str:
    """The arrows, clocks and other commands in a node's comments."""
    return " ".join(_COMMAND.findall(" ".join(node.comments)))


def walk(root: chess.pgn.GameNode) -> Iterator[chess.pgn.ChildNode]:
    """Every move below a node: each before its replies, and main lines before side lines."""
    waiting = root.variations[::-1]
    while waiting:
        yield (node := waiting.pop())
        waiting += node.variations[::-1]


@dataclass
class _Line:
    """The main line or a variation, as far as it has been read."""

    node: chess.pgn.GameNode
    board: chess.Board
    plies: int
    """From the start of the game."""
    place: int
    """Where its next move goes among the node's replies: before those that its own variations add."""
    opening: list[str] | None = None
    """The comments before a variation's first move; None once it has one, and in the main line."""
    unplayed: int = 0
    """How many of its moves have been passed over, counting the one that stopped it."""

    def variation(self) -> "_Line":
        """A line in place of this one's last move. A move that could not be played has variations too."""
        node, board, plies = self.node, self.board.copy(stack=1), self.plies
        if node.parent and self.opening is None and not self.unplayed:
            node, plies = node.parent, plies - 1
            if board.move_stack:
                board.pop()
        return _Line(node, board, plies, len(node.variations), [], 2 if self.unplayed > 1 else 0)


@dataclass
class _Grower:
    game: chess.pgn.Game
    written: TreeTokens
    alphabet: Alphabet
    most_plies: int | None
    plain: dict[int, str] | None
    """The moves by their tokens' places, if the fast reader has played them in place of a board."""
    played: int = 0
    faults: list[str] = field(default_factory=list)

    def grow(self) -> None:
        lines = [_Line(self.game, self.game.board(), 0, 0)]
        for place, (kind, token) in enumerate(self.written.tokens):
            line = lines[-1]
            if kind == "open":
                lines.append(line.variation())
            elif kind == "close":
                lines.pop()
                for comment in line.opening or ():
                    _add_comment(lines[-1], comment)
            elif kind == "move" and self.plain:
                check = "#" if "#" in token.text else "+" if "+" in token.text else ""
                self._add_move(line, _MOVES[self.plain[place]], token.core + check)
            elif kind == "move":
                if line.unplayed or line.plies == self.most_plies or not self._play(line, token):
                    line.unplayed += 1
            elif kind == "comment":
                _add_comment(line, token.text)
            else:
                _add_signs(line, token.text)

    def _play(self, line: _Line, written: Written) -> bool:
        board = line.board
        try:
            move = self._resolve(line, written)
        except BadMove as error:
            if self._only_shows_the_result(line, written):
                _add_comment(line, reason("king_to_centre", moves=written.text))
            else:
                self.faults.append(move_fault(board, written.text, error.args[0]))
            return False
        self._add_move(line, move, board.san_and_push(move))
        return True

    def _add_move(self, line: _Line, move: chess.Move, san: str) -> None:
        replies = line.node.variations
        known = next((one for one in replies if one.move == move), None)
        node = known or Move(line.node, move)
        if isinstance(node, Move):
            node.written = san
        if len(replies) > 1 and replies.index(node) > line.place:
            replies.insert(line.place, replies.pop(replies.index(node)))
        if line.opening:
            node.starting_comments.extend(line.opening)
        line.node, line.place, line.opening = node, len(node.variations), None
        line.plies += 1
        self.played += 1

    def _resolve(self, line: _Line, written: Written) -> chess.Move:
        if line.plies >= limits.MAX_PLIES:
            raise BadMove(reason("past_the_limit", limit=limits.MAX_PLIES // 2))
        if not written.is_pass:
            return resolve(line.board, written, self.alphabet, lower_case=self.written.lower_case)
        if line.board.is_check():
            raise BadMove(reason("pass_in_check"))
        return chess.Move.null()

    def _only_shows_the_result(self, line: _Line, written: Written) -> bool:
        rest = self.written.main_line[line.plies : line.plies + 3]
        finished = self.game.headers["Result"] != "*" and line.plies > 0
        closes = finished and 0 < len(rest) <= 2 and rest[0] is written
        return closes and all(puts_king_in_centre(one, self.alphabet) for one in rest)


def _add_comment(line: _Line, text: str) -> None:
    if text and not line.unplayed:
        (line.node.comments if line.opening is None else line.opening).append(text)


def _add_signs(line: _Line, text: str) -> None:
    if text.startswith("+") and line.board.is_check():
        text = text[1:]
    nags, rest = read_signs(text)
    if line.opening is not None or line.node.parent is None:
        # These stand before a move, where they would be taken for the last move's.
        rest = text.strip() if nags else rest
    elif nags and not line.unplayed:
        line.node.nags.update(nags)
    _add_comment(line, rest)

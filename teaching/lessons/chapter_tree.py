"""A chapter's PGN as a tree of moves, and what it asks of a student.

As in a Lichess interactive lesson, the comment before the first move is the question, a comment on the
student's move is the reason for it, and one on the reply is the next prompt.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import chess
import chess.pgn
from django.utils.translation import gettext as _

from games.fen import is_diagram
from games.notation import Step, steps
from games.pgn.headers import read_tags
from games.pgn.tree import read_tree, words_of
from games.pgn.tree_writing import movetext_in_runs, write_tree

LONGEST_LINE = 600
SIDES = ("white", "black")
FOR_TALK = "ForTalk"
"""A tag of our own, on a chapter that is talked through and asks for no move."""
PRAISE = {chess.pgn.NAG_GOOD_MOVE, chess.pgn.NAG_BRILLIANT_MOVE}
_COMMENT_OR_BRACKET = re.compile(r"\{[^}]*+\}?|[()]")


@lru_cache(maxsize=16)
def tree_of(pgn: str, plies: int | None = None) -> chess.pgn.Game:
    """A stored chapter's tree, or its main line's first `plies`. Callers share it, so none may change it."""
    return read_tree(pgn if plies is None else _main_line(pgn), plies).game


def _main_line(pgn: str) -> str:
    """Standard PGN less its variations, which costs a fraction of reading them."""
    kept, depth, start = [], 0, 0
    for found in _COMMENT_OR_BRACKET.finditer(pgn, read_tags(pgn, 0, len(pgn))[1]):
        if found[0] == "(":
            if not depth:
                kept.append(pgn[start : found.start()])
            depth += 1
        elif found[0] == ")":
            depth, start = depth - 1, found.end()
    return "".join(kept) + pgn[start:]


def student_side(tree: chess.pgn.Game) -> str:
    """The side that the student plays, white or black: the Orientation tag's, or else the side to move."""
    side = tree.headers.get("Orientation", "").lower()
    return side if side in SIDES else chess.COLOR_NAMES[tree.turn()]


def node_after(tree: chess.pgn.GameNode, moves: Sequence[str]) -> chess.pgn.GameNode | None:
    for move in map(chess.Move.from_uci, moves):
        if not tree.has_variation(move):
            return None
        tree = tree.variation(move)
    return tree


@dataclass(frozen=True)
class ChapterTask:
    """A chapter from the point where the student is to move."""

    node: chess.pgn.GameNode

    @property
    def fen(self) -> str:
        return self.node.board().fen()

    @property
    def white(self) -> bool:
        return self.node.turn()

    @property
    def own_question(self) -> str:
        nodes = filter(None, (self.node.parent, self.node))
        return "\n".join(filter(None, map(words_of, nodes)))

    @property
    def question(self) -> str:
        if is_diagram(self.node.board()):
            return self.own_question
        usual = (
            _("White to move. What would you play?")
            if self.white
            else _("Black to move. What would you play?")
        )
        return self.own_question or usual

    @property
    def reason(self) -> str:
        return words_of(first) if (first := self.node.next()) else ""

    @property
    def line(self) -> list[Step]:
        return steps(self.fen, playable_line(self.node))

    @property
    def written_out(self) -> list[tuple[str, str]]:
        """Every line, for an answer page: runs of moves, each with the comment that follows it."""
        return movetext_in_runs(self.node.game())

    @property
    def has_move_to_find(self) -> bool:
        board = self.node.board()
        return not (is_diagram(board) or board.is_game_over() or FOR_TALK in self.node.game().headers)

    @property
    def stars(self) -> str:
        """The squares that are ringed in yellow, which a worksheet prints as stars."""
        rings = (one for one in self.node.arrows() if one.head == one.tail and one.color == "yellow")
        return " ".join(chess.square_name(one.head) for one in rings)

    @property
    def arrows(self) -> str:
        """The blue arrows, which belong to the question. Any other might give its answer away."""
        asked = (one for one in self.node.arrows() if one.head != one.tail and one.color == "blue")
        return " ".join(f"engine:{chess.Move(one.tail, one.head)}" for one in asked)

    def walk(self, plies: int) -> Iterator[tuple[tuple[str, ...], chess.pgn.ChildNode]]:
        """Each move within so many plies and before any pass, with the line to it. Main lines come first."""
        pending: list[tuple[tuple[str, ...], chess.pgn.ChildNode]]
        pending = [((child.uci(),), child) for child in self.node.variations[::-1] if child.move]
        while pending:
            line, node = pending.pop()
            yield line, node
            if len(line) < plies:
                pending += [((*line, child.uci()), child) for child in node.variations[::-1] if child.move]


def is_answer(node: chess.pgn.ChildNode) -> bool:
    """The main line's move is an answer, and so is a side line's that is marked !."""
    return bool(node.move) and (node.is_main_variation() or bool(node.nags & PRAISE))


def playable_line(node: chess.pgn.GameNode) -> list[str]:
    """The main line after a node, in UCI, as far as its first pass."""
    return [move.uci() for move in takewhile(bool, node.mainline_moves())]


def task_of(pgn: str, plies: int | None = None) -> ChapterTask:
    """What a chapter asks. If the student's side is not to move, the first move is played for them."""
    tree = tree_of(pgn, plies)
    waits = student_side(tree) != chess.COLOR_NAMES[tree.turn()]
    return ChapterTask((waits and tree.next()) or tree)


def composed(
    fen: str, question: str = "", line: Sequence[str] = (), reason: str = "", wrong: Sequence[str] = ()
) -> str:
    """The PGN of a position with its solution, and with a mistake and its refutation as a side line."""
    tree = chess.pgn.Game()
    tree.setup(fen)
    tree.headers["Orientation"] = "white" if tree.turn() else "black"
    tree.comments = [question]
    if line:
        tree.add_line(map(chess.Move.from_uci, line))
        tree.variations[0].comments = [reason]
    if line and wrong:
        tree.add_line(map(chess.Move.from_uci, wrong))
        tree.variations[1].nags.add(chess.pgn.NAG_MISTAKE)
    return write_tree(tree)

"""A chapter's PGN as a tree of moves, and what it asks of a student.

As in a Lichess interactive lesson, the comment before the first move is the question, a comment on the
student's move is the reason for it, and one on the reply is the next prompt.
"""

import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import dropwhile

import chess
import chess.pgn
from django.utils.translation import gettext as _

from accounts.refusal import Refused
from games.notation import Step, steps
from games.pgn.limits import MAX_VARIATION_DEPTH

MOST_MOVES = 3000
"""In all of a chapter's lines together, as on Lichess."""
LONGEST_LINE = 600
_COMMAND = re.compile(r"\[%[^\]]*\]")
_GLYPH = re.compile(r" \$(\d+)(?![^{]*\})")
GLYPHS = dict(zip("123456", ("!", "?", "!!", "??", "!?", "?!"), strict=True))


class _Strict(chess.pgn.GameBuilder[chess.pgn.Game]):
    moves = 0

    def visit_board(self, board: chess.Board) -> None:
        if board.move_stack:
            return
        if type(board) is not chess.Board or board.chess960:
            raise Refused(_("Only standard chess can be taught here."))
        if not board.is_valid():
            raise Refused(_("That position cannot arise in a game."))

    def visit_move(self, board: chess.Board, move: chess.Move) -> None:
        self.moves += 1
        if not move:
            raise Refused(_("A pass (--) cannot be played on a board."))
        too_deep = len(self.variation_stack) > MAX_VARIATION_DEPTH
        if self.moves > MOST_MOVES or len(board.move_stack) >= LONGEST_LINE or too_deep:
            text = _("A chapter can have %(all)d moves, %(line)d in one line, nested %(depth)d deep.")
            raise Refused(text % {"all": MOST_MOVES, "line": LONGEST_LINE, "depth": MAX_VARIATION_DEPTH})
        super().visit_move(board, move)

    def handle_error(self, error: Exception) -> None:
        raise Refused(_("That is not legal chess: %(fault)s") % {"fault": str(error)[:120]})


def tree_of(pgn: str) -> chess.pgn.Game:
    """Raises Refused unless all of it is standard chess."""
    tree = chess.pgn.read_game(io.StringIO(pgn), Visitor=_Strict)
    if tree is None:
        raise Refused(_("That holds no position."))
    return tree


def words_of(node: chess.pgn.GameNode) -> str:
    """Its comments, without arrows, clocks and other commands."""
    return "\n".join(filter(None, (_COMMAND.sub("", one).strip() for one in node.comments)))


def node_after(tree: chess.pgn.GameNode, moves: Sequence[str]) -> chess.pgn.GameNode | None:
    for move in map(chess.Move.from_uci, moves):
        if not tree.has_variation(move):
            return None
        tree = tree.variation(move)
    return tree


@dataclass(frozen=True)
class Exercise:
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
        return steps(self.fen, (move.uci() for move in self.node.mainline_moves()))

    @property
    def written_out(self) -> list[tuple[str, str]]:
        """Every line, for an answer page: runs of moves, each with the comment that follows it."""
        text = self.node.game().accept(chess.pgn.StringExporter(headers=False, columns=None))
        text = _GLYPH.sub(lambda glyph: GLYPHS.get(glyph[1], ""), _COMMAND.sub("", text))
        parts = re.findall(r"([^{]*)(?:\{([^}]*)\})?", text.removesuffix("*"))
        return [
            (moves.strip(), words.strip())
            for moves, words in dropwhile(lambda part: not part[0].strip(), parts)
        ]

    def walk(self, plies: int) -> Iterator[tuple[tuple[str, ...], chess.pgn.ChildNode]]:
        """Each move within so many plies, with the line that leads to it. Main lines come first."""
        pending: list[tuple[tuple[str, ...], chess.pgn.ChildNode]]
        pending = [((child.uci(),), child) for child in self.node.variations[::-1]]
        while pending:
            line, node = pending.pop()
            yield line, node
            if len(line) < plies:
                pending += [((*line, child.uci()), child) for child in node.variations[::-1]]


def exercise_of(pgn: str) -> Exercise:
    """Where the board faces the side that is not to move, the first move is played for the student."""
    tree = tree_of(pgn)
    waits = tree.headers.get("Orientation", "").lower() == ("black" if tree.turn() else "white")
    return Exercise((waits and tree.next()) or tree)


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
    return str(tree)

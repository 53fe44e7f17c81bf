"""A repertoire as PGN with variations."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

import chess
import chess.pgn

from games.pgn.tree_file import TreeFile
from openings.kept.book import Book
from openings.position_keys import PLIES, START, position_of, positions_after
from openings.usual_lines import Line
from translations import _

MOST_LINES = 1000
MOST_GAMES = 5 * MOST_LINES
"""The most games in one file. It is more than the lines, since several games may begin alike."""
_MISTAKES = {chess.pgn.NAG_MISTAKE, chess.pgn.NAG_BLUNDER}


@dataclass
class ReadLines:
    lines: set[Line] = field(default_factory=set)
    shortened: bool = False
    """Whether some lines went on past the moves that a repertoire holds."""
    mistakes: int = 0
    """How many of the player's own moves were left out for being marked ? or ??."""
    passes: int = 0
    """How many lines were left at a pass (--), which only shows a threat."""
    faults: list[str] = field(default_factory=list)


def read_lines(file: TreeFile, book: Book) -> ReadLines:
    """Every variation of every game, for adding to a book. Raises ValueError, with a sentence for the user.

    A game from a set-up position is joined to a line of the file, or of the book, that reaches it.
    """
    found = ReadLines()
    unjoined: dict[str, list[tuple[int, chess.pgn.Game]]] = defaultdict(list)
    if len(file.games) > MOST_GAMES:
        raise ValueError(too_many_lines())
    # One ply more than is kept shows that a line was longer.
    for number, tree in enumerate(file.trees(PLIES + 1), 1):
        found.faults += [_fault(number, one) for one in ([tree] if isinstance(tree, str) else tree.faults)]
        if isinstance(tree, str):
            continue
        if "FEN" in tree.game.headers:
            unjoined[position_of(tree.game.board())].append((number, tree.game))
        else:
            _add_lines(tree.game, (), book, found)
    waiting: list[Line] = [*book.lines, *sorted(found.lines), ()]
    while waiting and unjoined:
        way = waiting.pop()
        for ply, position in enumerate((START, *positions_after(way))):
            for _number, game in unjoined.pop(position, ()):
                waiting += sorted(_add_lines(game, way[:ply], book, found))
    unreached = _("It starts from a set-up position that no line reaches.")
    found.faults += [_fault(number, unreached) for games in unjoined.values() for number, _game in games]
    if not found.lines:
        raise ValueError(" ".join([_("That PGN holds no line from the usual start."), *found.faults[:1]]))
    found.faults += filter(None, [file.passed_over])
    return found


def too_many_lines() -> str:
    return _("A repertoire holds {most:,} lines a colour. Choose fewer.").format(most=MOST_LINES)


def _fault(number: int, fault: str) -> str:
    return _("Game {number}: {fault}").format(number=number, fault=fault)


def _add_lines(game: chess.pgn.Game, way: Line, book: Book, found: ReadLines) -> set[Line]:
    """Add a game's lines to `found`, and give those that are new."""
    lines = set(_lines_of(game, way, book, found)) - found.lines - {()}
    found.lines |= lines
    if len(found.lines) > MOST_LINES:
        raise ValueError(too_many_lines())
    return lines


def _lines_of(game: chess.pgn.Game, way: Line, book: Book, found: ReadLines) -> Iterator[Line]:
    """The lines to train in a game that `way` leads to. What is left out is counted in `found`."""
    waiting: list[tuple[chess.pgn.GameNode, Line]] = [(game, way)]
    while waiting:
        node, line = waiting.pop()
        before = len(waiting)
        for child in node.variations:
            if len(line) >= PLIES:
                found.shortened = True
            elif not child.move:
                found.passes += 1
            elif book.is_own(len(line)) and child.nags & _MISTAKES:
                found.mistakes += 1
            else:
                waiting.append((child, (*line, child.move.uci())))
        if len(waiting) == before:
            yield line


def book_pgn(book: Book) -> str:
    game = chess.pgn.Game()
    game.headers["Event"] = _("Repertoire with White") if book.white else _("Repertoire with Black")
    game.headers["Orientation"] = "white" if book.white else "black"
    for line in book.lines:
        node: chess.pgn.GameNode = game
        for move in map(chess.Move.from_uci, line):
            node = node.variation(move) if node.has_variation(move) else node.add_variation(move)
    return f"{game.accept(chess.pgn.StringExporter())}\n\n"

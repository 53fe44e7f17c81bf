"""A repertoire as PGN with variations."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import BinaryIO

import chess
import chess.pgn

from games.pgn import PgnFile
from games.pgn.splitting import RawGame
from games.record import GameRecord, Skipped
from openings.kept.book import Book
from openings.position_keys import PLIES
from openings.usual_lines import Line
from translations import _

MOST_LINES = 1000
MOST_CHARACTERS = 1_000_000


@dataclass
class ReadLines:
    lines: set[Line] = field(default_factory=set)
    shortened: bool = False
    """Some went on past the moves that a repertoire holds."""
    faults: list[str] = field(default_factory=list)


class _QuietBuilder(chess.pgn.GameBuilder[chess.pgn.Game]):
    """Collects errors without logging them."""

    def handle_error(self, error: Exception) -> None:
        self.game.errors.append(error)


def read_lines(source: BinaryIO) -> ReadLines:
    """Every variation of every game. Raises ValueError, with a sentence for the user."""
    found, raws = ReadLines(), []

    def noted(raw: RawGame) -> RawGame:
        raws.append(raw)
        return raw

    characters = 0
    for item in PgnFile(source, shorten=noted):
        raw = raws.pop() if raws else None
        characters += len(raw.text) if raw else 0
        if characters > MOST_CHARACTERS or len(found.lines) > MOST_LINES:
            raise ValueError(too_many_lines())
        lines, fault = _lines_of(item, raw)
        found.shortened |= any(len(line) > PLIES for line in lines)
        found.lines |= {line[:PLIES] for line in lines if line}
        if fault:
            found.faults.append(_("Game {number}: {fault}").format(number=item.index + 1, fault=fault))
    if not found.lines:
        raise ValueError(" ".join([_("That PGN holds no line from the usual start."), *found.faults[:1]]))
    return found


def too_many_lines() -> str:
    return _("A repertoire holds {most:,} lines a colour, from 1 MB of PGN at most. Choose fewer.").format(
        most=MOST_LINES
    )


def _lines_of(item: GameRecord | Skipped, raw: RawGame | None) -> tuple[list[Line], str]:
    """The site's reader forgives most, so it has the main line. Only variations need python-chess."""
    if isinstance(item, Skipped):
        return [], item.reason
    if item.start_fen:
        return [], _("It starts from a set-up position.")
    if raw is None or "(" not in raw.movetext:
        return [item.moves], ""
    game = chess.pgn.read_game(io.StringIO("".join(_filled_lines(raw))), Visitor=_QuietBuilder)
    fault = (
        _("A variation has a move that cannot be played, and stops before it.")
        if game and game.errors
        else ""
    )
    return [item.moves, *(_variations(game) if game else ())], fault


def _filled_lines(raw: RawGame) -> Iterator[str]:
    """A blank line would end the game for python-chess."""
    return (line + "\n" for line in raw.movetext.splitlines() if line.strip())


def _variations(game: chess.pgn.GameNode) -> Iterator[Line]:
    waiting: list[tuple[chess.pgn.GameNode, Line]] = [(game, ())]
    while waiting:
        node, line = waiting.pop()
        # One ply more than is kept shows that the line was longer.
        children = [child for child in node.variations if child.move and len(line) <= PLIES]
        waiting += [(child, (*line, child.move.uci())) for child in children]
        if not children:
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

"""Reading Lichess's puzzle file, plain or packed, also as a spreadsheet saves it."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from games.notation import board_after
from games.pgn.text_stream import Text
from games.pgn.unpacking import Damaged, chunks_of, plain_files
from games.record import Unreadable

LONGEST = 29
"""The plies of an answer that are kept."""


@dataclass(frozen=True)
class PuzzleRow:
    id: str
    fen: str
    """The position to solve. The file's own is the one before `last_move`."""
    last_move: str
    line: tuple[str, ...]
    rating: int
    """0 where that column was not asked for."""
    themes: tuple[str, ...]


def read_puzzles(path: Path, *columns: str) -> Iterator[PuzzleRow]:
    """Raises Unreadable for a faulty row, or for a file without FEN, Moves and `columns`."""
    try:
        yield from _rows(path, ("FEN", "Moves", *columns))
    except (Damaged, csv.Error) as error:
        raise Unreadable(f"{path.name} is damaged or cut short.") from error


def _rows(path: Path, columns: Sequence[str]) -> Iterator[PuzzleRow]:
    with path.open("rb") as packed:
        for file in plain_files(packed):
            lines = (line for line in _lines(Text(chunks_of(file))) if line.strip(' ,;\t"'))
            header = next((line for line in islice(lines, 20) if "FEN" in line.upper()), "")
            delimiter = max(",;\t", key=header.count)
            names = [name.strip().lower() for name in next(csv.reader([header], delimiter=delimiter), [])]
            if missing := [name for name in columns if name.lower() not in names]:
                raise Unreadable(f"{path.name} is not Lichess's puzzle file: it has no {missing[0]} column.")
            for number, row in enumerate(csv.DictReader(lines, names, restval="", delimiter=delimiter), 1):
                try:
                    yield _puzzle({name: row[name.lower()].strip() for name in columns})
                except ValueError as error:
                    raise Unreadable(f"{path.name}, puzzle {number}: {error}") from error


def _lines(text: Text) -> Iterator[str]:
    rest = ""
    for piece in text:
        *lines, rest = (rest + piece).split("\n")
        yield from lines
    yield rest


def _puzzle(row: dict[str, str]) -> PuzzleRow:
    moves, rating = row["Moves"].split(), row.get("Rating", "0")
    if len(moves) < 2:
        raise ValueError("It needs two moves or more.")
    if not rating.isdecimal() or int(rating) > 4000:
        raise ValueError("It needs a rating in digits, up to 4000.")
    fen = board_after(row["FEN"], moves[:1]).fen()
    board_after(fen, moves[1:])
    line, themes = tuple(moves[1 : LONGEST + 1]), tuple(row.get("Themes", "").split())
    return PuzzleRow(row.get("PuzzleId", ""), fen, moves[0], line, int(rating), themes)

"""Adding Lichess's puzzle file to the library."""

import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from accounts.refusal import Refused
from games.notation import board_after
from games.pgn.text_stream import Text
from games.pgn.unpacking import Damaged, chunks_of, plain_files
from practice.models import Puzzle

COLUMNS = ("FEN", "Moves", "Rating", "Themes")
HABIT_OF_THEME = {
    "defensiveMove": "threat_response",
    "hangingPiece": "hanging_piece",
    "mate": "king_safety",
    "pawnEndgame": "endgame_technique",
    "rookEndgame": "endgame_technique",
    "fork": "allowed_tactic",
    "pin": "allowed_tactic",
    "skewer": "allowed_tactic",
}
"""Each Lichess theme's habit. A puzzle's first one counts, and any other puzzle is a tactic to find."""


def load_puzzles(path: Path, limit: int) -> int:
    """Returns how many were new. A faulty row stops it before anything is stored."""
    try:
        puzzles = list(islice(_puzzles(path), limit))
    except (Damaged, csv.Error) as error:
        raise Refused(f"{path.name} is damaged or cut short.") from error
    before = Puzzle.objects.count()
    Puzzle.objects.bulk_create(puzzles, batch_size=1000, ignore_conflicts=True)
    return Puzzle.objects.count() - before


def _puzzles(path: Path) -> Iterator[Puzzle]:
    with path.open("rb") as packed:
        for file in plain_files(packed):
            lines = (line for line in _lines(Text(chunks_of(file))) if line.strip(' ,;\t"'))
            header = next((line for line in islice(lines, 20) if "FEN" in line.upper()), "")
            delimiter = max(",;\t", key=header.count)
            names = [name.strip().lower() for name in next(csv.reader([header], delimiter=delimiter), [])]
            if missing := [name for name in COLUMNS if name.lower() not in names]:
                raise Refused(f"{path.name} is not Lichess's puzzle file: it has no {missing[0]} column.")
            for number, row in enumerate(csv.DictReader(lines, names, restval="", delimiter=delimiter), 1):
                try:
                    yield _puzzle(row)
                except ValueError as error:
                    raise Refused(f"{path.name}, puzzle {number}: {error}") from error


def _lines(text: Text) -> Iterator[str]:
    rest = ""
    for piece in text:
        *lines, rest = (rest + piece).split("\n")
        yield from lines
    yield rest


def _puzzle(row: dict[str, str]) -> Puzzle:
    """The file's position is before the mistake, which is the first of its moves."""
    moves, themes = row["moves"].split(), row["themes"].split()
    if len(moves) < 2 or not row["rating"].strip().isdecimal() or int(row["rating"]) > 4000:
        raise ValueError("It needs two moves or more, and a rating in digits up to 4000.")
    board = board_after(row["fen"].strip(), moves[:1])
    board_after(board.fen(), moves[1:])
    habit = next((habit for theme, habit in HABIT_OF_THEME.items() if theme in themes), "missed_tactic")
    line = " ".join(moves[1:30])
    return Puzzle(fen=board.fen(), habit=habit, line=line, last_move=moves[0], difficulty=int(row["rating"]))

"""Adding Lichess's puzzle file to the library."""

from itertools import islice
from pathlib import Path

from engine.reasons.patterns import PATTERNS
from practice.library.puzzle_file import PuzzleRow, read_puzzles
from practice.models import Puzzle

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
    puzzles = list(map(_puzzle, islice(read_puzzles(path, "Rating", "Themes"), limit)))
    before = Puzzle.objects.count()
    Puzzle.objects.bulk_create(puzzles, batch_size=1000, ignore_conflicts=True)
    return Puzzle.objects.count() - before


def _puzzle(row: PuzzleRow) -> Puzzle:
    return Puzzle(
        fen=row.fen,
        habit=next(
            (habit for theme, habit in HABIT_OF_THEME.items() if theme in row.themes), "missed_tactic"
        ),
        pattern=next((theme for theme in row.themes if theme in PATTERNS), ""),
        line=" ".join(row.line),
        last_move=row.last_move,
        difficulty=row.rating,
    )

"""`explain_move` against the themes of Lichess puzzles. It is given the mistake, never the solution."""

import csv
import statistics
from pathlib import Path

from rich.console import Console
from rich.progress import track

from benchmarks.review.cost import metered_engine
from engine.review.explain import explain_move

THEMES = ("hangingPiece", "fork", "pin", "skewer", "discoveredAttack", "trappedPiece", "backRankMate", "mate")


def report(path: Path, limit: int) -> None:
    with path.open(newline="") as file:
        # The even rows were used for tuning.
        puzzles = list(csv.DictReader(file))[1::2][:limit]
    print(f"Motifs on {len(puzzles)} held-out puzzles")
    with metered_engine(len(puzzles), "position") as engine:
        progress = track(
            puzzles, "Explaining", console=Console(stderr=True), transient=True, auto_refresh=False
        )
        found = [
            explain_move(engine, puzzle["FEN"], puzzle["Moves"].split()[0]).motifs for puzzle in progress
        ]
    scores = []
    for theme in THEMES:
        theirs = {index for index, puzzle in enumerate(puzzles) if theme in puzzle["Themes"].split()}
        ours = {index for index, motifs in enumerate(found) if theme in motifs}
        if theirs or ours:
            scores.append(2 * len(theirs & ours) / (len(theirs) + len(ours)))
            counts = f"found {len(theirs & ours)} of {len(theirs)}, {len(ours - theirs)} false"
            print(f"  {theme:<17} F1 {scores[-1]:.2f}  {counts}")
    print(f"  mean F1 {statistics.mean(scores or [0]):.3f}")

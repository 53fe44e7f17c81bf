"""`explain_move` against the themes of Lichess puzzles. It is given the mistake, never the solution."""

import csv
import random
from collections.abc import Sequence
from pathlib import Path

from benchmarks.review.cost import metered_engine
from benchmarks.review.scores import print_f1
from elocoach.cli.terminal import tracked
from engine.review.explain import explain_move

THEMES = ("hangingPiece", "fork", "pin", "skewer", "discoveredAttack", "trappedPiece", "backRankMate", "mate")
DEEPER_THEMES = ("deflection", "attraction", "capturingDefender", "intermezzo", "advancedPawn", "doubleCheck")


def report(path: Path, limit: int, themes: Sequence[str] = THEMES) -> None:
    with path.open(newline="") as file:
        # The even rows were used for tuning.
        held_out = list(csv.DictReader(file))[1::2]
    puzzles = random.Random(0).sample(held_out, min(limit, len(held_out)))
    print(f"Motifs on {len(puzzles)} held-out puzzles of {path.name}")
    with metered_engine(len(puzzles), "position") as engine:
        found = [
            explain_move(engine, puzzle["FEN"], puzzle["Moves"].split()[0]).motifs
            for puzzle in tracked(puzzles, len(puzzles), "Explaining")
        ]
    print_f1(themes, [puzzle["Themes"].split() for puzzle in puzzles], found)

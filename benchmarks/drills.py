"""Do a drill's marks hold up under a much deeper search?

elocoach drills ARCHIVE --json > drills.json
python -m benchmarks.drills drills.json...
"""

import json
from collections import Counter
from pathlib import Path

import chess
import click

from elocoach.cli.terminal import tracked
from engine.drills.composing import set_problem
from engine.drills.problem import Grade, Kind, Problem
from engine.drills.scoring import grade
from engine.phases import phase_after
from engine.uci.stockfish import Stockfish

NODES_A_MOVE = 1_000_000
REACH = 20
"""Points below the best beyond which a move is not searched again."""


@click.command(help=__doc__)
@click.argument("files", nargs=-1, required=True, type=Path)
def main(files: tuple[Path, ...]) -> None:
    drills = [drill for file in files for drill in json.loads(file.read_text())["drills"]]
    marks: Counter[tuple[Grade, Grade]] = Counter()
    unfair = 0
    with Stockfish() as engine:
        for drill in tracked(drills, len(drills), "Searching deeper"):
            if problem := set_problem(engine, drill["fen"], Kind(drill["kind"]), drill["played"]):
                deeper = _deeper_grades(engine, problem)
                marks.update((problem.options[move].grade, mark) for move, mark in deeper.items())
                unfair += all(deeper[move] != Grade.GOOD for move in problem.accepted)
    print(f"{len(drills)} positions; in {unfair}, no accepted move is still good")
    for ours in Grade:
        print(
            f"marked {ours}:",
            ", ".join(f"{marks[ours, deep]} {deep}" for deep in Grade),
            "when searched deeper",
        )


def _deeper_grades(engine: Stockfish, problem: Problem) -> dict[str, Grade]:
    """Each move is searched alone, from an empty hash."""
    board, chances = chess.Board(problem.fen), {}
    for move, option in problem.options.items():
        if option.grade != Grade.WRONG or option.chance >= problem.best.chance - REACH:
            engine.new_game()
            chances[move] = engine.search(board, NODES_A_MOVE, searchmoves=[chess.Move.from_uci(move)])[
                0
            ].chance
    best, phase = max(chances.values()), phase_after([board])
    return {move: grade(best, chance, phase) for move, chance in chances.items()}


if __name__ == "__main__":
    main()

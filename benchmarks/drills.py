"""Do a drill's marks hold up under a much deeper search?

elocoach drills ARCHIVE --json > drills.json
python -m benchmarks.drills drills.json...
"""

import json
from collections import Counter
from pathlib import Path
from typing import Any

import chess
import click

from elocoach.cli.terminal import tracked
from engine.chances import MISTAKE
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
@click.option("--safety-only", is_flag=True)
def main(files: tuple[Path, ...], safety_only: bool) -> None:
    drills = [drill for file in files for drill in json.loads(file.read_text())["drills"]]
    _check_safety([drill for drill in drills if drill["kind"] == Kind.SAFE])
    if not safety_only:
        _check_marks([drill for drill in drills if drill["kind"] not in (Kind.SAFE, Kind.PUNISH)])


def _check_safety(drills: list[dict[str, Any]]) -> None:
    """A candidate is safe if it loses less than a mistake does, each move searched alone."""
    agreed = 0
    with Stockfish() as engine:
        for drill in tracked(drills, len(drills), "Searching candidates"):
            board, candidate = chess.Board(drill["fen"]), chess.Move.from_uci(drill["candidate"])
            engine.new_game()
            best = engine.search(board, NODES_A_MOVE)[0]
            engine.new_game()
            own = (
                best
                if best.moves[0] == candidate
                else engine.search(board, NODES_A_MOVE, searchmoves=[candidate])[0]
            )
            agreed += (best.chance - own.chance < MISTAKE) == drill["is_safe"]
    safe = sum(drill["is_safe"] for drill in drills)
    print(f"{len(drills)} candidates, {safe} of them safe; a deeper search agrees on {agreed}")


def _check_marks(drills: list[dict[str, Any]]) -> None:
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

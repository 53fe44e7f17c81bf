"""`elocoach explain`: what is wrong with a move."""

import re
from pathlib import Path
from typing import Any

import click

from coaching.reviews.worker_engine import worker_engine
from coaching.terminal.parallel import across_workers
from elocoach.cli.sources import FILE
from elocoach.cli.terminal import json_option, out, print_json, tracked, workers_option
from engine.review.explain import explain_move
from games.notation import board_after

MOST_BYTES = 20 * 2**20


@click.command()
@click.argument("file", type=FILE)
@workers_option
@json_option
def explain(file: Path, workers: int, as_json: bool) -> None:
    """Explain moves. FILE has one FEN;MOVE a line, with the move in UCI or SAN."""
    questions = _read_questions(file)
    answers = list(tracked(across_workers(_answer, questions, workers), len(questions), "Explaining"))
    if as_json:
        print_json({"positions": answers})
        return
    for answer in answers:
        out.print(f"{answer['fen']}  {answer['move']}", style="bold")
        out.print(answer["explanation"], end="\n\n")


def _read_questions(path: Path) -> list[tuple[str, str]]:
    """Every line is checked before any engine work starts."""
    with path.open("rb") as file:
        data = file.read(MOST_BYTES + 1)
    if len(data) > MOST_BYTES:
        raise click.UsageError(f"{path} is over the limit of {MOST_BYTES // 2**20} MB.")
    text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig", "replace")
    questions = []
    for number, line in enumerate(text.splitlines(), 1):
        cells = [
            " ".join(cell.strip().strip('"').split()) for cell in re.split("[;,\t]", line.rstrip("\x1a"))
        ]
        cells = [cell for cell in cells if cell]
        if not cells or cells[0].startswith("#") or [cell.lower() for cell in cells] == ["fen", "move"]:
            continue
        try:
            questions.append(_question(cells))
        except ValueError as error:
            raise click.UsageError(f"{path}, line {number}: {error}") from error
    if not questions:
        raise click.UsageError(f"{path} holds no FEN;MOVE line.")
    return questions


def _question(cells: list[str]) -> tuple[str, str]:
    if len(cells) != 2:
        raise ValueError("expected FEN;MOVE, with one semicolon between them.")
    fen, written = cells
    board = board_after(fen)
    for parse in (board.parse_uci, board.parse_san):
        try:
            if move := parse(written):
                return board.fen(), move.uci()
        except ValueError:
            continue
    raise ValueError(f"{written[:20]!r} is not a legal move in that position.")


def _answer(question: tuple[str, str]) -> dict[str, Any]:
    fen, move = question
    found = explain_move(worker_engine(), fen, move)
    return {
        "fen": fen,
        "move": move,
        "refutation": list(found.refutation),
        "motifs": list(found.motifs),
        "habits": [tag.habit for tag in found.tags],
        "ideas": list(found.ideas),
        "pattern": found.pattern,
        "reason_line": list(found.reason_line),
        "purpose": list(found.purpose),
        "explanation": found.explanation,
    }

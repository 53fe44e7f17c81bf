"""`elocoach review`: where each game was lost."""

from functools import partial
from pathlib import Path
from typing import Any

import click

from coaching.reviews.tagging import HABITS_BY_KEY
from coaching.terminal.parallel import across_workers, review_loss
from elocoach.cli.sources import FILE, encoding_option, read_files
from elocoach.cli.terminal import err, json_option, out, print_json, tracked, workers_option
from engine.review.findings import Review
from games.perspective import winner
from games.record import GameRecord, Skipped
from schemas.replies import reply


@click.command()
@click.argument("file", type=FILE)
@click.option("--ignore-evals", is_flag=True, help="Do not use the evals that the file holds.")
@workers_option
@json_option
@encoding_option
def review(file: Path, ignore_evals: bool, workers: int, as_json: bool) -> None:
    """Find the move that lost each won-or-lost game in a PGN file, and the habit behind it."""
    decided = []
    for item in read_files([file]):
        if isinstance(item, Skipped):
            err.print(f"Skipped game {item.index}: {item.reason}")
        elif winner(item) is not None:
            decided.append(item)
    reviews = across_workers(partial(review_loss, use_hints=not ignore_evals), decided, workers)
    pairs = list(zip(decided, tracked(reviews, len(decided), "Reviewing"), strict=True))
    if as_json:
        print_json({"reviews": [_described(record, found) for record, found in pairs]})
        return
    for record, found in pairs:
        out.print(f"{record.index}. {record.white} - {record.black} {record.result}", style="bold")
        if found.tags:
            out.print(", ".join(HABITS_BY_KEY[tag.habit].title for tag in found.tags), style="green")
        out.print(found.summary)
        out.print("\n".join([found.explanation, *(one.text for one in found.best_moments)]), end="\n\n")
    if not pairs:
        out.print("The file holds no won-or-lost game.")


def _described(record: GameRecord, found: Review) -> dict[str, Any]:
    move = found.decisive
    return {
        "index": record.index,
        "loser": "black" if winner(record) else "white",
        "loser_name": record.black if winner(record) else record.white,
        "verdict": found.verdict,
        "decisive_ply": move.ply if move else None,
        "played": move.played if move else None,
        "best": move.best if move else None,
        "win_before": round(move.win_before, 2) if move else None,
        "win_after": round(move.win_after, 2) if move else None,
        "habits": [tag.habit for tag in found.tags],
        "ideas": list(found.ideas),
        "pattern": move.pattern if move else None,
        "best_moments": [{"ply": one.ply, "move": one.move, "text": one.text} for one in found.best_moments],
        "summary": found.summary,
        "accuracy": reply(found.accuracy),
        "explanation": found.explanation,
        "nodes": found.nodes,
    }

"""`elocoach library`: the positions that players practise beside their own."""

from collections import Counter
from pathlib import Path

import chess
import click

from accounts.refusal import Refused
from elocoach.cli.dumps import stream_games
from elocoach.cli.moves import loaded
from elocoach.cli.site import with_django
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import out
from engine.moves.decisions import Seat, decision_at
from engine.moves.shape import WEIGHTS
from engine.uci.stockfish import Stockfish
from games.record import Unreadable
from practice.library.building import final_mates, find_positions, graded
from practice.library.shipped import FILE as SHIPPED
from practice.library.shipped import write_positions

PATH = click.Path(dir_okay=False, path_type=Path)


@click.group()
def library() -> None:
    """The positions that players practise beside their own."""


@library.command()
@click.argument("file", type=FILE)
@click.option("--positions", type=click.IntRange(1), default=3100, show_default=True)
@click.option("--checkpoint", type=PATH, default="library.jsonl", show_default=True)
@click.option("--out", "target", type=PATH, default=SHIPPED, help="[default: the shipped library]")
@encoding_option
def build(file: Path, positions: int, checkpoint: Path, target: Path) -> None:
    """Rebuild the shipped library from games that carry evals."""
    with Stockfish() as engine:
        found = find_positions(engine, stream_games(file), positions, checkpoint)
    if not found:
        raise click.UsageError(f"{file} has no lost game with evals and a clear mistake.")
    found = list({one.position.fen: one for one in (*final_mates(stream_games(file)), *found)}.values())
    with loaded(WEIGHTS) as model:

        def chances(board: chess.Board, rating: int) -> dict[str, float]:
            return model.assess(decision_at(board, Seat(rating))).chances(0)

        write_positions(graded(found, chances), target)
    for habit, count in Counter(one.position.habit for one in found).most_common():
        out.print(f"{habit:20}{count:6,}")


@library.command()
@click.argument("file", type=FILE)
@click.option(
    "--limit", type=click.IntRange(1), default=100_000, show_default=True, help="The first so many."
)
def load(file: Path, limit: int) -> None:
    """Add Lichess's puzzle file (lichess_db_puzzle.csv.zst) to this site's library."""
    with_django("elocoach.serving").migrate()
    try:
        added = with_django("practice.library.puzzles").load_puzzles(file, limit)
    except (Refused, Unreadable) as error:
        raise click.UsageError(str(error)) from error
    out.print(f"Added {added:,} puzzles.")

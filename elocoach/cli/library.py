"""`elocoach library`: the positions that players practise beside their own."""

import zlib
from collections import Counter
from importlib import import_module
from pathlib import Path

import click
import msgspec
import numpy as np
from threadpoolctl import threadpool_limits

from elocoach.cli.dumps import stream_games
from elocoach.cli.site import with_django
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import json_option, out, print_json, tracked
from engine.drills import puzzle_rating
from engine.drills.solving import Task, features_of
from engine.uci.stockfish import Stockfish
from games.record import Unreadable
from practice.library.building import band_of, described, final_mates, spread_evenly
from practice.library.mining import mine
from practice.library.puzzle_file import PuzzleRow, read_puzzles
from practice.library.shipped import FILE as SHIPPED
from practice.library.shipped import write_positions

PATH = click.Path(dir_okay=False, path_type=Path)
MISTAKES_A_POSITION, MATES_A_POSITION = 1.125, 1
"""How many of each are looked at for each position that is kept."""
HELD_OUT_EVERY, FEWEST_PUZZLES = 5, 500


@click.group()
def library() -> None:
    """The positions that players practise beside their own."""
    # The move model's matrices are small, and idle BLAS threads would only spin.
    threadpool_limits(1)


@library.command()
@click.argument("file", type=FILE)
@click.option("--positions", type=click.IntRange(1), default=15_400, show_default=True)
@click.option("--checkpoint", type=PATH, default="library.jsonl", show_default=True)
@click.option("--out", "target", type=PATH, default=SHIPPED, help="[default: the shipped library]")
@encoding_option
def build(file: Path, positions: int, checkpoint: Path, target: Path) -> None:
    """Rebuild the shipped library from games that carry evals."""
    with Stockfish() as engine:
        found = mine(engine, stream_games(file), round(MISTAKES_A_POSITION * positions), checkpoint)
    named = list(filter(None, tracked(map(described, found), len(found), "Naming and rating")))
    if not named:
        raise click.UsageError(f"{file} has no game with evals and a clear mistake.")
    mates = final_mates(stream_games(file), round(MATES_A_POSITION * positions))
    write_positions(kept := spread_evenly([*named, *mates], positions), target)
    for name, count in (
        *Counter(one.pattern for one in kept).most_common(),
        *Counter(map(band_of, kept)).items(),
    ):
        out.print(f"{name:<20}{count:6,}")


@library.command()
@click.argument("file", type=FILE)
@json_option
def rate(file: Path, as_json: bool) -> None:
    """Rate the puzzles of a Lichess puzzle file, from their positions and moves alone."""
    puzzles = _read(file, "PuzzleId")
    rated = [
        {"id": one.id, "difficulty": puzzle_rating.difficulty_of(Task(one.fen, one.line))}
        for one in tracked(puzzles, len(puzzles), "Rating")
    ]
    if as_json:
        print_json({"puzzles": rated})
    else:
        click.echo("".join(f"{one['id']}\t{one['difficulty']}\n" for one in rated), nl=False)


@library.command()
@click.argument("file", type=FILE)
@click.option("--out", "target", type=PATH, default=puzzle_rating.FILE, help="[default: the shipped weights]")
def fit(file: Path, target: Path) -> None:
    """Refit the difficulty to a Lichess puzzle file, and test it on the fifth that is held out."""
    puzzles = _read(file, "PuzzleId", "Rating")
    if len({one.id for one in puzzles}) < FEWEST_PUZZLES:
        raise click.UsageError(f"{file.name} has too few puzzles: a fit needs {FEWEST_PUZZLES}.")
    features = np.array(
        [features_of(Task(one.fen, one.line)) for one in tracked(puzzles, len(puzzles), "Reading")]
    )
    ratings = np.array([one.rating for one in puzzles])
    held_out = np.array([zlib.crc32(one.id.encode()) % HELD_OUT_EVERY == 0 for one in puzzles])
    rule = puzzle_rating.fit(features[~held_out], ratings[~held_out].tolist())
    target.write_bytes(msgspec.json.encode(rule) + b"\n")
    said = np.array([rule.rate(one) for one in features[held_out]])
    # It takes a second to load, which no other command should pay.
    spearman = import_module("scipy.stats").spearmanr(said, ratings[held_out]).statistic
    miss = np.std(said - ratings[held_out])
    out.print(
        f"{held_out.sum():,} held-out puzzles: Spearman {spearman:.3f}, typical miss {miss:.0f} points."
    )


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
    except Unreadable as error:
        raise click.UsageError(str(error)) from error
    out.print(f"Added {added:,} puzzles.")


def _read(file: Path, *columns: str) -> list[PuzzleRow]:
    try:
        return list(read_puzzles(file, *columns))
    except Unreadable as error:
        raise click.UsageError(str(error)) from error

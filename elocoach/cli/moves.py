"""`elocoach moves`: asking, testing and training the move model."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click
import numpy as np
from rich.table import Table
from threadpoolctl import threadpool_limits

from coaching.forecasts.game_decisions import decisions_of, person
from elocoach.cli.dumps import stream_games
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import err, json_option, out, print_json, tracked
from engine.moves.decisions import DECISION, POOLS, SPEEDS, Decisions, Seat, decision_at, scorable
from engine.moves.difficulty import difficulty, knows_difficulty
from engine.moves.model import BATCH, BadWeights, MoveModel, read_weights
from engine.moves.scoring import marks, mean_over_players
from engine.moves.scouting import Scout
from engine.moves.shape import WEIGHTS
from engine.moves.training.corpus import Corpus, TooFewGames, gather
from games.notation import board_after
from games.record import RATINGS, Uncounted

SECONDS = click.IntRange(0, 86_400)
weights_option = click.option(
    "--weights",
    type=FILE,
    default=WEIGHTS,
    help="A file made by `moves train`.  [default: the shipped model]",
)


@contextmanager
def loaded(weights: Path) -> Iterator[MoveModel]:
    try:
        tensors = read_weights(weights)
        # The matrices are small, and idle BLAS threads would spin on the core that Stockfish needs.
        with Scout() as scout, threadpool_limits(1):
            yield MoveModel(tensors, scout.scores)
    except BadWeights as error:
        raise click.UsageError(str(error)) from error


@click.group()
def moves() -> None:
    """Predict the moves of players at a rating."""


@moves.command()
@click.argument("fen")
@click.option("--rating", type=click.IntRange(RATINGS.start, RATINGS.stop - 1), required=True)
@click.option(
    "--site", type=click.Choice(POOLS), default="unknown", help="Whose rating it is; other is FIDE's."
)
@click.option("--speed", type=click.Choice(SPEEDS), default="unknown")
@click.option(
    "--clock", type=(SECONDS, SECONDS, SECONDS), metavar="BASE INCREMENT LEFT", help="All in seconds."
)
@weights_option
@json_option
def predict(
    fen: str,
    rating: int,
    site: str,
    speed: str,
    weights: Path,
    as_json: bool,
    clock: tuple[int, int, int] | None = None,
) -> None:
    """Give each legal move the chance that a player of this rating would choose it."""
    try:
        board = board_after(fen)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    if not any(board.legal_moves):
        raise click.UsageError(
            f"There is no legal move: it is {'mate' if board.is_check() else 'stalemate'}."
        )
    row = decision_at(board, Seat(rating, site, speed))
    if clock:
        row["base"], row["bonus"], row["left"] = clock
    with loaded(weights) as model:
        chances = model.assess(row).chances(0)
        hard = difficulty(model.weights, row) if knows_difficulty(model.weights) else None
    slip = round(float(hard.slip[0]), 4) if hard else None
    seconds = round(float(hard.seconds[0]), 1) if hard and np.isfinite(hard.seconds[0]) else None
    if as_json:
        print_json({"moves": chances, "slip": slip, "seconds": seconds})
        return
    if slip is not None:
        err.print(f"Such a player slips here {slip:.0%} of the time.")
    if seconds is not None:
        err.print(f"They think for about {seconds:g} seconds.")
    for uci, chance in chances.items():
        out.print(f"{board.san(board.parse_uci(uci)):8}{chance:6.1%}")


@moves.command("eval")
@click.argument("file", type=FILE)
@click.option("--limit", type=click.IntRange(1), help="Stop after this many decisions.")
@weights_option
@json_option
@encoding_option
def evaluate(file: Path, limit: int | None, weights: Path, as_json: bool) -> None:
    """Score the model on a file's moves, less the first 10 plies, bullet, and those with under 30 s left."""
    players, policy, base = [], [], []
    with loaded(weights) as model:
        batches = _scorable_batches(file, limit)
        for rows in tracked(batches, -(-limit // BATCH), "Scoring") if limit else batches:
            found = model.assess(rows)
            players.append(rows["player"].copy())
            policy.append(marks(found.policy, found.played))
            base.append(marks(found.base, found.played))
    if not players:
        raise click.UsageError(
            f"{file} has no move to score: all are in the first 10 plies, bullet or hurried."
        )
    who = np.concatenate(players)
    models = {"policy": _summary(np.concatenate(policy), who), "base": _summary(np.concatenate(base), who)}
    if as_json:
        print_json({"decisions": len(who), "players": len(np.unique(who)), "models": models})
        return
    table = Table(f"{len(who):,} decisions", "Top-1 (95%)", "NLL (95%)", box=None)
    for name, scores in models.items():
        cells = (
            "{:.3f} ({:.3f} to {:.3f})".format(scores[key], *scores[f"{key}_interval"])
            for key in ("top1", "nll")
        )
        table.add_row(name, *cells)
    out.print(table)


@moves.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@click.option(
    "--work",
    type=click.Path(file_okay=False, path_type=Path),
    required=True,
    help="A folder for the corpus and checkpoints. The same command goes on from what it holds.",
)
@click.option(
    "--steps",
    type=click.IntRange(1),
    default=9000,
    show_default=True,
    help="Of 512 decisions, or of 1,024 with --start-from.",
)
@click.option("--hold-out", multiple=True, metavar="NAME", help="A player to keep for testing only.")
@encoding_option
@click.option("--start-from", type=FILE, help="Weights to go on from, in place of random ones.")
@click.option(
    "--only-style", is_flag=True, help="Fit the style encoder alone, on the shipped weights or --start-from."
)
def train(
    files: tuple[Path, ...],
    work: Path,
    steps: int,
    hold_out: tuple[str, ...],
    start_from: Path | None = None,
    only_style: bool = False,
) -> None:
    """Train every network of the move model, and write WORK/weights.safetensors."""
    if not find_spec("torch"):
        raise click.ClickException("Training needs PyTorch: run `pip install -r requirements-torch.txt`.")
    held_out = [person(name) for name in hold_out]
    plan = {"files": [path.name for path in files], "steps": steps, "held_out": held_out}
    try:
        start = read_weights(start_from) if start_from else None
        _keep_to_plan(work, plan | {"start": start_from and start_from.name, "row": DECISION.itemsize})
        gather(work, files, _rated_games)
        pipeline = import_module("engine.style.pipeline")
        corpus, target = Corpus(work, held_out), work / WEIGHTS.name
        if only_style:
            pipeline.write_weights(
                pipeline.with_new_style(corpus, start or read_weights(), err.print), target
            )
        else:
            pipeline.train(corpus, work, steps, target, err.print, start)
    except (BadWeights, TooFewGames) as error:
        raise click.UsageError(str(error)) from error
    except OSError as error:
        raise click.UsageError(f"{work} cannot be used: {error.strerror}.") from error
    out.print(f"The weights are in {work / WEIGHTS.name}.")


def _keep_to_plan(work: Path, plan: dict[str, Any]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    path = work / "plan.json"
    if not path.exists():
        path.write_text(json.dumps(plan))
    if path.read_text() != json.dumps(plan):
        raise click.UsageError(f"{work} holds a run with other files or options: choose an empty folder.")


def _rated_games(path: Path) -> Iterator[Decisions]:
    err.print(f"Reading {path.name}")
    for record in stream_games(path):
        if record.white_elo and record.black_elo and record.uncounted != Uncounted.COMPUTER:
            yield decisions_of(record)


def _scorable_batches(file: Path, limit: int | None) -> Iterator[Decisions]:
    held: list[Decisions] = []
    taken = 0
    for record in stream_games(file):
        rows = decisions_of(record)
        held.append(rows[scorable(rows)][: limit and limit - taken])
        taken += len(held[-1])
        if sum(map(len, held)) >= BATCH:
            rows = np.concatenate(held)
            yield rows[:BATCH]
            held = [rows[BATCH:]]
        if taken == limit:
            break
    if any(map(len, held)):
        yield np.concatenate(held)


def _summary(scored: np.ndarray, players: np.ndarray) -> dict[str, Any]:
    summary: dict[str, Any] = {}
    for key, column in zip(("top1", "nll"), scored.T, strict=True):
        mean = mean_over_players(column, players)
        summary |= {key: round(mean.value, 4), f"{key}_interval": [round(mean.low, 4), round(mean.high, 4)]}
    return summary

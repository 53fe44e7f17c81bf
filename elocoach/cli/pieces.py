"""`elocoach pieces`: what the pieces were worth in a set of games."""

from collections.abc import Iterator, Sequence
from importlib import import_module
from pathlib import Path

import chess
import click
import msgspec
from rich.table import Table

from elocoach.cli.dumps import stream_games
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import err, json_option, out, print_json
from engine.pieces.estimates import estimate_values
from engine.pieces.material_counts import FinishedGame, quiet_positions
from engine.pieces.rules import rules_at
from engine.pieces.table import NAMES, Estimate, PieceValues
from engine.uci.stockfish import Stockfish
from games.record import Uncounted

SCORES = {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}


@click.group()
def pieces() -> None:
    """Estimate piece values from games."""


@pieces.command()
@click.argument("files", type=FILE, nargs=-1, required=True)
@click.option(
    "--tree-positions",
    type=click.IntRange(0),
    default=2000,
    show_default=True,
    help="Positions that Stockfish scores for the two decision trees; 0 leaves the trees out.",
)
@json_option
@encoding_option
def fit(files: tuple[Path, ...], tree_positions: int, as_json: bool) -> None:
    """Fit each piece's value in pawns, overall and by rating, phase and piece count."""
    # scikit-learn takes a second to load, which no other command should pay.
    forest = import_module("engine.pieces.trees")
    sample = forest.Reservoir(tree_positions)
    positions = quiet_positions(sample.watching(finished_games(files)))
    trees = {}
    if sample.games:
        with Stockfish() as engine:
            trees = forest.grow_trees(sample.games, engine)
    found = estimate_values(positions, trees)
    if found.overall.pawn_elo is None:
        raise click.UsageError(
            f"{found.overall.games:,} finished games with quiet positions do not show what a pawn is worth; "
            "give a few hundred."
        )
    if any(each and each.high > 2 * each.low for each in found.overall.values.values()):
        err.print(f"{found.overall.games:,} games leave these values very uncertain: read their intervals.")
    if as_json:
        values = {name: estimate and estimate.value for name, estimate in found.overall.values.items()}
        print_json({"games": found.overall.games, "values": values, **msgspec.to_builtins(found)})
    else:
        _show(found)


def finished_games(files: Sequence[Path]) -> Iterator[FinishedGame]:
    for record in (record for path in files for record in stream_games(path)):
        if record.result in SCORES and record.uncounted not in (Uncounted.ABORTED, Uncounted.COMPUTER):
            ratings = (record.white_elo, record.black_elo) if record.white_elo and record.black_elo else None
            yield FinishedGame(
                record.moves,
                SCORES[record.result],
                ratings,
                record.start_fen or chess.STARTING_FEN,
                record.evals,
            )


def _show(found: PieceValues) -> None:
    table = Table("In pawns", "Games", *(name.capitalize() for name in NAMES[1:]), box=None)
    for stratum in (found.overall, *(each for group in found.strata.values() for each in group)):
        if stratum.pawn_elo:
            table.add_row(
                stratum.label, f"{stratum.games:,}", *(_cell(stratum.values[name]) for name in NAMES[1:])
            )
    out.print(table, "")
    for imbalance in found.imbalances:
        out.print(f"{imbalance.label}: {_cell(imbalance.worth)} in {imbalance.games:,} games")
    for rule in rules_at(found.trades_at(None)):
        out.print(f"{rule.rule} {rule.evidence}")
    for target, tree in found.trees.items():
        shares = ", ".join(f"{name} {share:g}" for name, share in tree.importances.items())
        out.print(f"Importances, not values, in a tree of the {target.replace('_', ' ')}: {shares}")


def _cell(estimate: Estimate | None) -> str:
    return f"{estimate.value:.1f} ({estimate.low:.1f} to {estimate.high:.1f})" if estimate else "unknown"

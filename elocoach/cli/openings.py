"""`elocoach openings`: repairs, the network of openings, and the table of club games."""

from collections.abc import Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from elocoach.cli.dumps import stream_games
from elocoach.cli.repairs import repair
from elocoach.cli.site import with_django
from elocoach.cli.sources import FILE, chosen_encoding, encoding_option, note_encoding
from elocoach.cli.terminal import err, json_option, out, print_json, progress_bar
from engine.uci.stockfish import Stockfish
from games.record import Skipped, Unreadable
from openings.club.building import LEAST_GAMES, build_table, club_games
from openings.line_scores import score_after
from openings.network.dumps import openings_file
from openings.network.files import pack
from openings.network.values import Network, Unbuildable
from schemas.replies import reply

if TYPE_CHECKING:
    from openings.network.totals import OpeningTotals


@click.group()
def openings() -> None:
    """Repair a repertoire, or build the tables that the Openings tab draws on."""


openings.add_command(repair)


@openings.command()
@click.argument("files", nargs=-1, type=FILE)
@click.option("--site", is_flag=True, help="Use the games stored on this site.")
@click.option(
    "--out", "target", type=click.Path(dir_okay=False, path_type=Path), help="Write it as .json.gz."
)
@click.option("--install", is_flag=True, help="Make it the network that this site uses.")
@click.option("--source", help="What the pages say it was built from.  [default: the files' names]")
@json_option
@encoding_option
def build(
    files: tuple[Path, ...], site: bool, target: Path | None, install: bool, source: str | None, as_json: bool
) -> None:
    """Build the network from PGN files of any size, such as a Lichess database dump."""
    if bool(files) == site:
        raise click.UsageError("Give either PGN files or --site.")
    if target and not target.parent.is_dir():
        raise click.UsageError(f"{target.parent} is not a folder.")
    if site or install:
        # Before the games are read, which can take hours.
        with_django("elocoach.serving").migrate()
    try:
        if site:
            network = with_django("openings.rebuilding").site_network(source)
        else:
            network = _from_files(files, source or ", ".join(path.name for path in files))
        if target:
            target.write_bytes(pack(network))
        if install:
            with_django("openings.rebuilding").install(network)
    except Unbuildable as error:
        raise click.UsageError(str(error)) from error
    except OSError as error:
        raise click.UsageError(f"{error.filename}: {error.strerror}.") from error
    if as_json:
        print_json(_described(network))
    else:
        _print(network)


@openings.command()
@click.argument("files", nargs=-1, type=FILE, required=True)
@click.option(
    "--out",
    "target",
    type=click.Path(dir_okay=False, path_type=Path),
    required=True,
    help="Write it as .json.gz.",
)
@encoding_option
def table(files: tuple[Path, ...], target: Path) -> None:
    """Build the table of what club players play in each position, and how they fare."""
    if not target.parent.is_dir():
        raise click.UsageError(f"{target.parent} is not a folder.")
    games = club_games(record for path in files for record in stream_games(path))
    if len(games) < LEAST_GAMES:
        raise click.UsageError(
            f"It takes {LEAST_GAMES} finished games between rated players, and these files hold {len(games)}."
        )
    with Stockfish() as engine:
        built = build_table(games, partial(score_after, engine))
    try:
        target.write_bytes(built.packed())
    except OSError as error:
        raise click.UsageError(f"{target}: {error.strerror}.") from error
    out.print(f"{len(games):,} games, {len(built):,} positions")


def _from_files(files: Sequence[Path], source: str) -> Network:
    # SciPy is loaded only here, so that no other command waits for it.
    totals = import_module("openings.network.totals").OpeningTotals()
    for path in files:
        try:
            _read_into(totals, path)
        except Unreadable as error:
            raise click.UsageError(f"{path}: {error}") from error
    network: Network = import_module("openings.network.build").build(totals, source)
    return network


def _read_into(totals: "OpeningTotals", path: Path) -> None:
    skipped, reason = 0, ""
    with progress_bar() as bar:
        task = bar.add_task(f"Reading {path.name}", total=1)
        file = openings_file(path, lambda share: bar.update(task, completed=share), chosen_encoding())
        for item in file:
            if not isinstance(item, Skipped):
                totals.add_game(item)
            elif item.cause and item.cause.key == "damaged":
                err.print(f"{path.name}, after {item.index:,} games: {item.reason}")
            else:
                skipped, reason = skipped + 1, reason or item.reason
    note_encoding(path, file)
    if skipped and totals.games:
        err.print(f"Games skipped in {path.name}: {skipped:,}. The first: {reason}")


def _described(network: Network) -> dict[str, Any]:
    return {
        "games": network.games,
        "players": network.players,
        "openings": len(network.nodes),
        "edges": len(network.edges),
        "components": network.components,
        "iterations": network.iterations,
        "spearman_fitness_rating": network.correlations[0].plain,
        "correlations": reply(network.correlations),
        "binary_correlations": reply(network.binary_correlations),
        "complexity": {node.opening.name: node.complexity for node in network.nodes},
    }


def _print(network: Network) -> None:
    out.print(
        f"{network.games:,} games, {network.players:,} players, {len(network.nodes):,} openings", style="bold"
    )
    out.print(f"Edges: {len(network.edges):,}. Components: {network.components:,}.")
    out.print(f"Complexity took {network.iterations:,} iterations.")
    out.print("Spearman correlation of fitness with rating (the paper has 0.64):")
    for one in network.correlations:
        plain, controlled = ("none" if rho is None else f"{rho:.2f}" for rho in (one.plain, one.controlled))
        out.print(
            f"  {one.players:,} players with {one.least_games}+ games: {plain}; "
            f"controlled for games played: {controlled}"
        )

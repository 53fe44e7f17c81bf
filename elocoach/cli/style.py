"""`elocoach style`: how one player differs from others of their rating."""

import heapq
from collections.abc import Iterator
from pathlib import Path

import click

from coaching.forecasts.game_decisions import own_decisions
from elocoach.cli.dumps import stream_games
from elocoach.cli.moves import loaded, weights_option
from elocoach.cli.sources import FILE, encoding_option
from elocoach.cli.terminal import err, json_option, out, print_json, tracked
from engine.style.embedding import ENOUGH_DECISIONS, Leaning
from engine.style.reading import NEWEST_GAMES, read_styles
from engine.style.traits import TRAITS, Tendency
from games.owner import name_key, side_of
from games.perspective import UNDATED
from games.record import GameRecord


@click.group()
def style() -> None:
    """Describe a player's style."""


@style.command()
@click.argument("file", type=FILE)
@click.option("--player", required=True, metavar="NAME", help="As the games spell it, in any case.")
@click.option(
    "--games", type=click.IntRange(1), default=NEWEST_GAMES, show_default=True, help="The newest so many."
)
@weights_option
@json_option
@encoding_option
def embed(file: Path, player: str, games: int, weights: Path, as_json: bool) -> None:
    """Fit a player's style vector to their moves, without retraining."""
    own = heapq.nlargest(games, _games_of(file, player), key=lambda game: game[0].started or UNDATED)
    if not own:
        raise click.UsageError(f"{file} has no game of {player}.")
    with loaded(weights) as model:
        rows = [own_decisions(record, white) for record, white in own]
        readings = list(tracked(read_styles(model, rows), len(rows), "Reading games"))
    leaning = sum((reading.leaning for reading in readings), Leaning.none())
    counted = [reading.counts for reading in readings if reading.counts]
    tendencies = {trait: Tendency.over([counts[trait.key] for counts in counted]) for trait in TRAITS}
    if leaning.decisions < ENOUGH_DECISIONS:
        err.print(f"{leaning.decisions} decisions say little about a style; it takes {ENOUGH_DECISIONS}.")
    vector = [round(float(number), 5) for number in leaning.vector]
    if as_json:
        traits = {
            trait.key: {"played": found.played, "expected": round(found.expected, 1), "clear": found.is_clear}
            for trait, found in tendencies.items()
        }
        print_json(
            {
                "player": player,
                "games": len(own),
                "decisions": leaning.decisions,
                "vector": vector,
                "traits": traits,
            }
        )
        return
    out.print(f"{player}: {leaning.decisions:,} decisions in {len(own):,} games", style="bold")
    for trait, found in sorted(tendencies.items(), key=lambda pair: -pair[1].strength):
        if found.is_clear:
            verdict = trait.verdict(found)
            out.print(f"{verdict}. {trait.title}: {found.played}, where {found.expected:.0f} is typical.")
    out.print("z = " + " ".join(f"{number:.2f}" for number in vector))


def _games_of(file: Path, player: str) -> Iterator[tuple[GameRecord, bool]]:
    keys = {name_key(player)}
    for record in stream_games(file):
        if (white := side_of(record, keys)) is not None:
            yield record, white

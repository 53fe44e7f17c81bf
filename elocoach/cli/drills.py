"""`elocoach drills`: a player's own positions to practise."""

from itertools import chain, zip_longest
from typing import Any

import click

from coaching.reviews.practice_positions import Position, practice_positions
from coaching.reviews.tagging import TOPICS
from coaching.reviews.worker_engine import worker_engine
from coaching.terminal.parallel import across_workers
from elocoach.cli.player import Studied, player_options, study
from elocoach.cli.terminal import err, json_option, print_json, tracked
from engine.drills.problem import Problem
from games.record import GameRecord
from practice.export import drill_pgn


@click.command()
@player_options
@click.option("--habit", type=click.Choice(list(TOPICS)), help="Only this habit.")
@click.option(
    "--limit", type=click.IntRange(1), default=60, show_default=True, help="Positions to look at, at most."
)
@json_option
def drills(habit: str | None, limit: int, as_json: bool, **choices: Any) -> None:
    """Turn a player's losses into practice positions, as PGN. Those with no fair answer are left out."""
    found = _positions(study(**choices), habit)[:limit]
    scored = across_workers(_set, [position for position, _ in found], choices["workers"])
    problems = tracked(scored, len(found), "Scoring positions")
    fair = [(at.habit, problem, game) for (at, game), problem in zip(found, problems, strict=True) if problem]
    if as_json:
        print_json({"drills": [_described(key, problem) for key, problem, _ in fair]})
    else:
        click.echo("".join(drill_pgn(*drill) for drill in fair), nl=False)
    err.print(f"{len(fair)} of {len(found)} positions have a fair answer.")


def _positions(studied: Studied, habit: str | None) -> list[tuple[Position, GameRecord]]:
    """The positions to drill: the newest of each habit in turn, so that a limit leaves no habit out."""
    by_habit: dict[str, dict[str, tuple[Position, GameRecord]]] = {}
    for loss in studied.losses:
        record = loss.game.record
        for position in practice_positions(record, loss.game.as_white, loss.review, loss.tags):
            if habit in (None, position.habit):
                by_habit.setdefault(position.habit, {}).setdefault(position.fen, (position, record))
    rounds = zip_longest(*(positions.values() for positions in by_habit.values()))
    return [pair for pair in chain.from_iterable(rounds) if pair]


def _set(position: Position) -> Problem | None:
    return position.set_with(worker_engine())


def _described(habit: str, problem: Problem) -> dict[str, Any]:
    return {
        "habit": habit,
        "kind": problem.kind,
        "fen": problem.fen,
        "played": problem.played,
        "accepted": problem.accepted,
        "line": list(problem.line),
        "threats": list(problem.threats),
    }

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
from engine.drills.forms import kinds_for
from engine.drills.problem import Grade, Kind, Problem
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
    forms = [(at.habit, each, game) for (at, game), each in zip(found, problems, strict=True) if each]
    fair = [(key, problem, game) for key, each, game in forms for problem in each]
    if as_json:
        print_json({"drills": [_described(key, problem) for key, problem, _ in fair]})
    else:
        click.echo("".join(drill_pgn(*drill) for drill in fair if drill[1].kind != Kind.SAFE), nl=False)
    err.print(f"{len(forms)} of {len(found)} positions have a fair answer.")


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


def _set(position: Position) -> list[Problem]:
    """The position in each of its habit's kinds, unless it is unfair in the first."""
    problems = (position.set_with(worker_engine(), kind) for kind in kinds_for(position.habit))
    return [first, *filter(None, problems)] if (first := next(problems)) else []


def _described(habit: str, problem: Problem) -> dict[str, Any]:
    reason, refuting = (
        problem.reason,
        [move for move, one in problem.replies.items() if one.grade == Grade.GOOD],
    )
    safety = {"candidate": problem.candidate, "is_safe": problem.is_safe, "refutations": refuting}
    return {
        "habit": habit,
        "kind": problem.kind,
        "fen": problem.fen,
        "played": problem.played,
        "accepted": problem.accepted,
        "line": list(problem.line),
        "threats": list(problem.threats),
        "difficulty": problem.difficulty,
        "why": problem.why,
        "pattern": reason.pattern if reason else "",
        "mistake": {"fen": reason.fen, "move": reason.mistake, "line": list(reason.line)} if reason else None,
        **(safety if problem.kind == Kind.SAFE else {}),
    }

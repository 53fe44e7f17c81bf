"""`elocoach skills`: when a player goes wrong more than players like them."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import click

from coaching.terminal.parallel import across_workers
from coaching.terminal.skills import skill_games, win_chances
from elocoach.cli.player import choose_games, player_options
from elocoach.cli.terminal import json_option, out, print_json, tracked
from engine.skills.diagnosis import Skill, Verdict, diagnose
from engine.skills.games import SkillGame


@click.command()
@player_options
@click.option(
    "--deep/--quick",
    default=True,
    help="Review the losses as the site does, or only scan them.",
)
@json_option
def skills(as_json: bool, deep: bool, workers: int, **choices: Any) -> None:
    """Compare every move of a player's games with what players of their rating do in the same positions."""
    chosen = choose_games(**choices)
    scans = across_workers(partial(win_chances, deep=deep), chosen.window, workers)
    games = skill_games(chosen.window, list(tracked(scans, len(chosen.window), "Scanning games")))
    found = diagnose(games)
    if as_json:
        window = {"player": chosen.player, "site": chosen.scale.site, "speed": chosen.scale.speed}
        print_json(window | {"games": len(games), "skills": [skill.described() for skill in found]})
        return
    out.print(f"{chosen.player}: {chosen.scale.label}, {len(games)} games", style="bold")
    _print(found, games)


def _print(found: Sequence[Skill], games: Sequence[SkillGame]) -> None:
    headings = {
        Verdict.WEAKNESS: "Weaknesses",
        Verdict.STRENGTH: "Strengths",
        Verdict.TYPICAL: "No clear difference",
    }
    for verdict, heading in headings.items():
        listed = sorted((one for one in found if one.verdict == verdict), key=lambda one: -one.standing_out)
        if listed:
            out.print(f"\n{heading}", style="bold")
        for skill in listed:
            out.print(f"- {skill.figures if verdict == Verdict.TYPICAL else skill.sentence}")
    if not any(game.is_timed for game in games):
        out.print("\nThese games have no clock times, so nothing is said about the use of time.")

"""`elocoach report`: the cards, with no account."""

from typing import Any

import click
from rich.panel import Panel
from rich.text import Text

from coaching.cards.card import Card, Coaching, coach
from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION
from coaching.terminal.archive import facts_of
from elocoach.cli.player import Studied, player_options, study
from elocoach.cli.terminal import json_option, out, print_json
from engine.habits.routines import habits_of
from engine.skills.focus_tests import KINDS


@click.command()
@player_options
@json_option
def report(as_json: bool, **choices: Any) -> None:
    """Review a player's losses and print what fixing each habit is worth."""
    studied = study(**choices)
    coaching = coach(facts_of(studied.window, studied.losses), DEFAULT_FIXABLE_FRACTION)
    if as_json:
        print_json(_described(studied, coaching))
    else:
        _print(studied, coaching)


def _described(studied: Studied, coaching: Coaching) -> dict[str, Any]:
    record = coaching.record
    return {
        "player": studied.player,
        "site": studied.scale.site,
        "speed": studied.scale.speed,
        "games": record.games,
        "wins": record.wins,
        "draws": record.draws,
        "losses": record.losses,
        "reviewed_losses": coaching.reviewed_losses,
        "losses_needed": coaching.losses_needed,
        "fixable_fraction": coaching.total.fixable_fraction,
        "total_elo": coaching.total.elo,
        "lead": coaching.lead.habit.key if coaching.lead else None,
        "focus": _focus(coaching),
        "cannot_tell": [habit.key for habit in coaching.cannot_tell],
        "cards": [
            {
                "habit": card.habit.key,
                "title": card.habit.title,
                "status": card.status,
                "decided": card.decided,
                "share": card.worth.share,
                "elo": card.elo,
                "headline": card.headline,
                "reason": card.reason,
                "advice": card.habit.advice,
            }
            for card in coaching.cards
        ],
    }


def _focus(coaching: Coaching) -> dict[str, Any] | None:
    if (card := coaching.focus_card) is None:
        return None
    habits = coaching.habits_in(card.habit.key)
    return {
        "habits": habits,
        "title": card.habit.title,
        "decided": card.decided,
        "share": card.worth.share,
        "elo": card.elo,
        "headline": card.headline,
        "reason": card.reason,
        "advice": card.habit.advice,
        "goal": {"habits": habits, "sentence": _goal(card)},
    }


def _goal(card: Card) -> str:
    """The site puts a number to it. That needs every move of the wins too, which a report does not judge."""
    return f"In your next ten games, miss fewer {KINDS[card.habit.key].met} than in your last ten."


def _print(studied: Studied, coaching: Coaching) -> None:
    record = coaching.record
    out.print(f"{studied.player}: {studied.scale.label}, {studied.period.label.lower()}", style="bold")
    out.print(f"Games: {record.games} ({record.wins} won, {record.draws} drawn, {record.losses} lost)\n")
    if coaching.losses_needed:
        out.print(f"Reviewed losses still needed before a habit gets a number: {coaching.losses_needed}.")
    if top := coaching.focus_card:
        out.print(_panel(top, studied))
    for card in coaching.numbered:
        if card != top:
            out.print(f"{card.habit.title}: {card.headline}. {card.reason}.")
    for card in coaching.unnumbered:
        out.print(f"{card.habit.title}: {card.reason}. {card.withheld}.")
    for habit in coaching.cannot_tell:
        out.print(f"{habit.title}: cannot tell, because these games have no clock times.")
    if coaching.total.elo:
        out.print(f"\nAll habits together: worth up to ~{coaching.total.elo} Elo.", style="bold")
        out.print("A ceiling: it assumes that fixing a habit turns one in three of its losses into a draw.")


def _panel(card: Card, studied: Studied) -> Panel:
    loss, tag = next(
        (loss, tag) for loss in studied.losses for tag in loss.tags if tag.habit in habits_of(card.habit.key)
    )
    record = loss.game.record
    body = Text.assemble(
        (f"{card.headline}\n", "bold green"),
        f"{card.reason}\n\n",
        (f"Against {record.black if loss.game.as_white else record.white}: {tag.sentence}\n\n", "dim"),
        ("Next game: ", "bold"),
        card.habit.advice,
        ("\nGoal: ", "bold"),
        _goal(card),
    )
    title = Text(f"Your focus: {card.habit.title}", style="bold")
    return Panel(body, title=title, title_align="left", width=min(out.width, 88))

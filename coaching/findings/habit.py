"""A habit as a finding: the losses that it decided, and what fixing it is worth."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from coaching.cards.card import Card
from coaching.cards.moments import ExplainedGame, explain_game
from coaching.cards.overview import Overview
from coaching.cards.skill_profile import patterns_tally
from engine.habits import Habit
from engine.habits.routines import habits_of
from engine.skills.circumstances import Pattern
from findings.finding import Badge, Finding, Link, Position, Practice


@dataclass(frozen=True)
class HabitEvidence:
    habit: Habit
    card: Card | None
    """The habit's card, or None if it decided no loss in the window."""
    patterns: Sequence[Pattern]
    cannot_tell: bool
    """It needs clock times, and no reviewed loss has them."""


def habit_finding(
    player: User, habit: Habit, overview: Overview | None, losses: Sequence[int] = ()
) -> Finding:
    """A habit as a finding. `losses` are the ids of the games to show as its positions."""
    card = overview.coaching.card_for(habit.key) if overview else None
    patterns = patterns_tally(overview).read().get(habit.key, []) if overview and card else []
    games = player.games.filter(pk__in=losses).select_related("review", "correction", "forecast")
    page = reverse("coaching:habit", args=[player.username, habit.key])
    is_focus = overview is not None and overview.coaching.focus == habit
    return Finding(
        kind="habit",
        key=habit.key,
        title=habit.title,
        evidence=HabitEvidence(
            habit, card, patterns, overview is not None and habit in overview.coaching.cannot_tell
        ),
        positions=[_position(explain_game(game), habit) for game in games],
        practice=Practice(
            _("Today's practice") if is_focus else _("Practise this"), topic=habit.key, today=is_focus
        )
        if overview
        else None,
        badges=[Badge(_("Came back"), "bad")] if card and card.standing.since else [],
        advice=habit.advice if is_focus else "",
        advice_label=_("In your next game"),
        more=Link(_("The games and the working"), f"{page}?{overview.window.query}") if overview else None,
    )


def _position(loss: ExplainedGame, habit: Habit) -> Position:
    moment = loss.decisive
    others = [
        _("Also: %(title)s") % {"title": one.habit.title}
        for one in loss.findings
        if one.habit.key not in habits_of(habit.key)
    ]
    return Position(
        fen=loss.fen,
        white=loss.game.as_white,
        arrows=moment.arrows if moment else "",
        caption=loss.explanation,
        game=loss.game,
        is_puzzle=moment is not None,
        notes=[moment.odds_sentence, *others] if moment and moment.odds else others,
    )

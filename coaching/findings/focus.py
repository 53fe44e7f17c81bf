"""The focus as a finding: its guarded card, one sentence for the next game, and today's practice."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import User
from coaching.cards.card import Card
from coaching.cards.overview import Overview
from coaching.cards.status import Status
from engine.habits import Habit
from findings.finding import Finding, Link, Practice


@dataclass(frozen=True)
class FocusEvidence:
    card: Card | None
    """The focus's card, or None if it decided no loss in the window."""
    has_games: bool
    next: Habit | None
    """What the games point to, once the focus has stopped costing losses."""
    cannot_tell: bool
    """It needs clock times, and no reviewed loss has them."""


def focus_finding(player: User, focus: Habit, overview: Overview | None) -> Finding:
    card = overview.coaching.card_for(focus.key) if overview else None
    is_mended = card is not None and card.status in (Status.IMPROVING, Status.RESOLVED, Status.STRENGTH)
    page = reverse("coaching:habit", args=[player.username, focus.key])
    return Finding(
        kind="focus",
        key=focus.key,
        title=focus.title,
        evidence=FocusEvidence(
            card,
            has_games=bool(overview),
            next=overview.coaching.suggested if overview and is_mended else None,
            cannot_tell=overview is not None and focus in overview.coaching.cannot_tell,
        ),
        practice=Practice(_("Today's practice"), topic=focus.key, today=True),
        advice=focus.advice,
        advice_label=_("In your next game"),
        more=Link(_("Why this?"), f"{page}?{overview.window.query}") if card and overview else None,
    )

"""Why a student needs the coach this week."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from coaching.cards.card import Coaching
from coaching.cards.status import Status
from practice.course.standing import Standing

SLUMP = 75
"""Rating points over 50 games. About 8 change hands in a game, so a smaller fall is common by chance."""
AWAY_DAYS = 14


@dataclass(frozen=True)
class Concern:
    text: str
    weight: int


def concerns_of(
    coaching: Coaching | None,
    trend: int | None,
    practised: int,
    days_away: int | None,
    overdue: int,
    course: Standing | None = None,
) -> list[Concern]:
    """The reasons why a student needs their coach, the weightiest first."""
    found = []
    if overdue:
        text = ngettext("%(count)d assignment overdue", "%(count)d assignments overdue", overdue)
        found.append(Concern(text % {"count": overdue}, 5))
    for unit in course.stuck[:1] if course else ():
        found.append(Concern(_("Stuck on: %(title)s") % {"title": unit.title}, 4))
    for card in coaching.cards if coaching else ():
        if card.status == Status.ACTIVE and card.standing.since:
            found.append(Concern(_("Came back: %(habit)s") % {"habit": card.habit.title}, 4))
    if trend is not None and trend <= -SLUMP:
        found.append(Concern(_("Rating down %(points)d") % {"points": -trend}, 3))
    if coaching is None and not (course and course.has_begun):
        found.append(Concern(_("Not started yet"), 2))
    elif days_away is not None and days_away >= AWAY_DAYS:
        found.append(Concern(_("Away for %(days)d days") % {"days": days_away}, 2))
    elif coaching and coaching.lead and not practised:
        found.append(Concern(_("No practice this week"), 1))
    return found

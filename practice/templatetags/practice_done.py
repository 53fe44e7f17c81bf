"""The practice that a player has done, for the Progress page."""

import datetime as dt
from typing import Any

from django import template
from django.db.models import Count, Q
from django.db.models.functions import TruncDate
from django.utils import timezone

from accounts.models import User
from coaching.focus.progress import Period
from practice.day import practice_attempts
from practice.themes import LATELY, standing_of, themes_for

register = template.Library()
DAY = dt.timedelta(days=1)


@register.simple_tag
def positions_practised(
    player: User, period: Period, began: dt.datetime | None = None, *, since: bool = False
) -> int:
    """The answers on a period's days. Where two periods meet when work `began`, that moment divides them."""
    attempts = practice_attempts().filter(player=player)
    if began and since:
        return attempts.filter(made_at__gte=began).count()
    if period.first is None:
        return 0
    until = began or _midnight((period.last or period.first) + DAY)
    return attempts.filter(made_at__gte=_midnight(period.first), made_at__lt=until).count()


@register.inclusion_tag("practice/done.html")
def practice_done(player: User) -> dict[str, Any]:
    rated = [theme for theme in themes_for(player.pk) if theme.rating]
    ratings = {"standing": standing_of(player), "themes": sorted(rated, key=lambda theme: theme.rating or 0)}
    attempts = practice_attempts().filter(player=player)
    lately = attempts.filter(made_at__gte=_midnight(player.today - LATELY + DAY))
    return (
        ratings
        | attempts.aggregate(done=Count("*"), right=Count("correct", filter=Q(correct=True)))
        | lately.aggregate(days=Count(TruncDate("made_at"), distinct=True))
    )


def _midnight(day: dt.date) -> dt.datetime:
    """When a day begins for the viewer. Unlike a comparison of dates, it lets an index be used."""
    return dt.datetime.combine(day, dt.time(), timezone.get_current_timezone())

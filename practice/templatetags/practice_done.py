"""The practice that a player has done, for the Progress page."""

import datetime as dt
from typing import Any

from django import template
from django.db.models import Count, Q
from django.db.models.functions import TruncDate

from accounts.models import User
from coaching.focus.progress import Period
from practice.day import practice_attempts
from practice.themes import LATELY, standing_of, themes_for

register = template.Library()


@register.simple_tag
def positions_practised(
    player: User, period: Period, began: dt.datetime | None = None, *, since: bool = False
) -> int:
    """The answers on a period's days. Where two periods meet when work `began`, that moment divides them."""
    attempts = practice_attempts().filter(schedule__player=player)
    if began and since:
        return attempts.filter(made_at__gte=began).count()
    if period.first is None:
        return 0
    until = Q(made_at__lt=began) if began else Q(made_at__date__lte=period.last)
    return attempts.filter(until, made_at__date__gte=period.first).count()


@register.inclusion_tag("practice/done.html")
def practice_done(player: User) -> dict[str, Any]:
    lately = Q(made_at__date__gt=player.today - LATELY)
    rated = [theme for theme in themes_for(player.pk) if theme.rating]
    ratings = {"standing": standing_of(player), "themes": sorted(rated, key=lambda theme: theme.rating or 0)}
    return ratings | (
        practice_attempts()
        .filter(schedule__player=player)
        .aggregate(
            done=Count("pk"),
            right=Count("pk", filter=Q(correct=True)),
            days=Count(TruncDate("made_at"), filter=lately, distinct=True),
        )
    )

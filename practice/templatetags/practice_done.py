"""The practice that a player has done, for the Progress page."""

import datetime as dt
from typing import Any

from django import template
from django.db.models import Count, Q
from django.db.models.functions import TruncDate

from accounts.models import User
from coaching.focus.progress import Period
from practice.day import practice_attempts

register = template.Library()
LATELY = dt.timedelta(days=28)


@register.simple_tag
def positions_practised(player: User, period: Period) -> int:
    if period.first is None:
        return 0
    return (
        practice_attempts()
        .filter(schedule__player=player, made_at__date__range=(period.first, period.last))
        .count()
    )


@register.inclusion_tag("practice/done.html")
def practice_done(player: User) -> dict[str, Any]:
    lately = Q(made_at__date__gt=player.today - LATELY)
    return (
        practice_attempts()
        .filter(schedule__player=player)
        .aggregate(
            done=Count("pk"),
            right=Count("pk", filter=Q(correct=True)),
            days=Count(TruncDate("made_at"), filter=lately, distinct=True),
        )
    )

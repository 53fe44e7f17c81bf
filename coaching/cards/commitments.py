"""Starting on a habit."""

import datetime as dt

from django.db import transaction
from django.utils import timezone

from accounts.events import announce
from coaching.cards.fraction import fixable_fraction
from coaching.cards.overview import Overview
from coaching.models import Commitment
from games.store import lock_games_of

SAME_EFFORT = dt.timedelta(days=180)
"""Going back to a habit within this time is no new start, and its worth is not promised twice."""


@transaction.atomic
def start_on(player_id: int, habit: str, overview: Overview | None) -> Commitment:
    """Start a player on a habit.

    With no games there is no overview, and the positions come from the library.
    """
    lock_games_of(player_id)
    now = timezone.now()
    recent = Commitment.objects.filter(player_id=player_id, habit=habit, made_at__gte=now - SAME_EFFORT)
    if commitment := recent.first():
        commitment.chosen_at = now
        commitment.save(update_fields=["chosen_at"])
    else:
        card = overview.coaching.card_for(habit) if overview else None
        commitment = Commitment.objects.create(
            player_id=player_id,
            habit=habit,
            scale=overview.window.scale.key if overview else "",
            estimate=card.worth.raw_elo if card and card.elo else None,
            fixable_fraction=card.worth.fixable_fraction if card else fixable_fraction(),
            rating=overview.rating if overview else None,
        )
    announce("habit_chosen", player_id)
    return commitment

"""Noting which games a player's first cards came from. Only later games can move a habit's status."""

from django.db.models import QuerySet
from django.utils import timezone

from coaching.cards.window import Window, games_on
from coaching.cards.worth import MIN_REVIEWED_LOSSES
from coaching.models import FirstCards
from games.models import Game, Import
from games.perspective import Outcome


def note_first_cards(window: Window) -> None:
    """Note where the games behind a scale's first cards end, and again if those games are deleted."""
    # A file may hold its newest games last, whereas a sync brings them first.
    reading = Import.objects.filter(player_id=window.player_id, state=Import.State.READING)
    if reading.filter(chunks__isnull=False).exists():
        return
    for scale, _ in window.choices:
        # A mistyped year would leave no later games.
        played = games_on(window.player_id, scale).filter(started__lte=timezone.now())
        losses = played.filter(outcome=Outcome.LOSS, review__isnull=False)
        noted = FirstCards.objects.filter(player_id=window.player_id, scale=scale.key)
        if (first := noted.first()) and _make_a_card(losses.filter(started__lte=first.newest_game)):
            continue
        if _make_a_card(losses):
            newest = played.values_list("started", flat=True).first()
            noted.update_or_create(
                player_id=window.player_id, scale=scale.key, defaults={"newest_game": newest}
            )
        else:
            noted.delete()


def _make_a_card(losses: QuerySet[Game]) -> bool:
    return losses[:MIN_REVIEWED_LOSSES].count() == MIN_REVIEWED_LOSSES

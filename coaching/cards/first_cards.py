"""Noting which games a player's first cards came from. Only later games can move a habit's status."""

from django.utils import timezone

from coaching.cards.window import Window, games_on
from coaching.models import FirstCards
from games.models import Import


def note_first_cards(window: Window) -> None:
    """Once for each scale, and again if all the games behind those cards have been deleted."""
    # A file may hold its newest games last, whereas a sync brings them first.
    reading = Import.objects.filter(player_id=window.player_id, state=Import.State.READING)
    if reading.filter(chunks__isnull=False).exists():
        return
    for scale, _ in window.choices:
        # A mistyped year would leave no later games.
        played = games_on(window.player_id, scale).filter(started__lte=timezone.now())
        starts = played.values_list("started", flat=True)
        noted = FirstCards.objects.filter(player_id=window.player_id, scale=scale.key).first()
        if not (noted and starts.filter(started__lte=noted.newest_game).exists()) and (
            newest := starts.first()
        ):
            FirstCards.objects.update_or_create(
                player_id=window.player_id, scale=scale.key, defaults={"newest_game": newest}
            )

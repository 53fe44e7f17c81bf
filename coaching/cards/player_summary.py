"""A small stored summary of each player, for pages that show many players at once."""

import datetime as dt
from dataclasses import dataclass

from django.db import transaction

from accounts.models import User
from coaching.cards.habit_counts import HabitCounts
from coaching.cards.overview import Overview
from coaching.models import StoredSummary
from games.scales import Scale
from games.store import lock_games_of
from schemas.stored import from_json, to_json

TREND_GAMES = 50


@dataclass(frozen=True)
class PlayerSummary:
    scale: str
    """The key of the default window's scale."""
    habit_counts: HabitCounts
    ratings: tuple[int, ...]
    """The player's ratings in the newest games, oldest first."""
    last_game: dt.date | None

    @property
    def scale_label(self) -> str:
        return Scale.of_key(self.scale).label


def summary_of(player: User) -> PlayerSummary | None:
    """The player's stored summary. It costs no query after `select_related("summary")`."""
    stored = getattr(player, "summary", None)
    if stored is None:
        return None
    return from_json(stored.encoded, PlayerSummary)


def store_summary(player_id: int, overview: Overview | None) -> bool:
    """Store the counts of the player's default window. Returns False if the account has been deleted."""
    with transaction.atomic():
        lock_games_of(player_id)
        if not User.objects.filter(pk=player_id).exists():
            return False
        if overview is None:
            StoredSummary.objects.filter(player_id=player_id).delete()
            return True
        ratings = [game.rating for game in overview.games if game.rating][:TREND_GAMES]
        dates = overview.dates
        summary = PlayerSummary(
            overview.window.scale.key, overview.habit_counts, tuple(ratings[::-1]), dates and dates[1]
        )
        StoredSummary(player_id=player_id, encoded=to_json(summary)).save()
    return True

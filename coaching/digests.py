"""A small stored summary of each player, for pages that show many players at once."""

import datetime as dt
from dataclasses import dataclass

import msgspec
from django.db import transaction

from accounts.models import User
from coaching.models import StoredDigest
from coaching.overview import overview_of
from coaching.practice.stock import request_stock
from coaching.style.asking import request_models
from coaching.tally import Tally
from games.store import lock_games_of
from jobs.models import Job
from jobs.worker import Postponed

TREND_GAMES = 50
WHILE_REVIEWING_SECONDS = 20


@dataclass(frozen=True)
class Digest:
    scale: str
    """Its label."""
    tally: Tally
    ratings: tuple[int, ...]
    """In the newest games, oldest first."""
    last_game: dt.date | None


def digest_of(player: User) -> Digest | None:
    """Costs no query after `select_related("digest")`."""
    stored = getattr(player, "digest", None)
    return msgspec.json.decode(stored.encoded, type=Digest) if stored else None


def refresh_digest(player_id: int) -> None:
    """The job. It comes round again for as long as the player has reviews waiting."""
    reviews = Job.objects.filter(player_id=player_id, kind="review").exclude(state=Job.State.FAILED)
    more_to_come = reviews.exists()
    overview = overview_of(player_id)
    with transaction.atomic():
        lock_games_of(player_id)
        if not User.objects.filter(pk=player_id).exists():
            return
        request_models(player_id)
        if overview is None:
            StoredDigest.objects.filter(player_id=player_id).delete()
            return
        ratings = [game.rating for game in overview.games if game.rating][:TREND_GAMES]
        dates = overview.dates
        digest = Digest(overview.window.scale.label, overview.tally, tuple(ratings[::-1]), dates and dates[1])
        StoredDigest(player_id=player_id, encoded=msgspec.json.encode(digest).decode()).save()
    request_stock(player_id)
    if more_to_come:
        raise Postponed(WHILE_REVIEWING_SECONDS)

"""The job that asks what players of the same rating would play where a game went wrong."""

import numpy as np
from django.db import transaction
from django.db.models import F, Q

from coaching.forecasts.game_decisions import decisions_of, seat
from coaching.forecasts.rating import usual_rating
from coaching.forecasts.worker_model import model_for_job, model_version
from coaching.models import Forecast
from coaching.reviews.stored_tags import positions_of
from games.models import Game
from games.store import lock_games_of
from jobs.worker import MoreToDo

GAMES_A_BATCH = 64
NEGLIGIBLE = 0.0005


def make_forecasts(player_id: int) -> MoreToDo | None:
    """Forecast one batch of the newest reviewed games that have no current forecast."""
    done = Q(forecast__version=model_version(), forecast__reviewed_at=F("review__reviewed_at"))
    reviewed = Game.objects.filter(player_id=player_id, review__isnull=False)
    owed = reviewed.exclude(pk__in=reviewed.filter(done).values("pk"))
    games = list(owed.select_related("review", "correction")[:GAMES_A_BATCH])
    if not games:
        return None
    unrated, plies = usual_rating(player_id), [_plies(game) for game in games]
    rows = np.concatenate(
        [decisions_of(game.record, unrated)[own] for game, own in zip(games, plies, strict=True)]
    )
    batches = model_for_job().in_batches(rows) if len(rows) else ()
    found = (batch.chances(position) for batch in batches for position in range(len(batch.rows)))
    forecasts = [
        Forecast(
            game=game,
            version=model_version(),
            reviewed_at=game.review.reviewed_at,
            rating=seat(game.record, game.as_white, unrated).rating,
            chances={
                ply: {uci: round(p, 4) for uci, p in next(found).items() if p >= NEGLIGIBLE} for ply in own
            },
        )
        for game, own in zip(games, plies, strict=True)
    ]
    with transaction.atomic():
        lock_games_of(player_id)
        left = set(reviewed.filter(pk__in=[game.pk for game in games]).values_list("pk", flat=True))
        Forecast.objects.filter(game__in=left).delete()
        Forecast.objects.bulk_create(forecast for forecast in forecasts if forecast.game_id in left)
    if len(games) == GAMES_A_BATCH:
        return MoreToDo(turn=reviewed.filter(done).count() // GAMES_A_BATCH)
    return None


def _plies(game: Game) -> list[int]:
    """The mistakes that the game's page shows, and the positions that can become drills."""
    findings = game.review.findings
    drills = positions_of(game)
    plies = {mistake.ply - 1 for mistake in (findings.decisive, *findings.turning_points) if mistake}
    return sorted(ply for ply in plies | {drill.ply for drill in drills} if ply < len(game.record.moves))

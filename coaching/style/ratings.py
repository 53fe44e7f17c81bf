"""The rating that the model takes a player to have."""

from statistics import median_low

from engine.moves.decisions import USUAL_RATING
from games.models import Game

NEWEST_RATED = 20


def recent_rating(player_id: int) -> int | None:
    ratings = Game.objects.filter(player_id=player_id, rating__isnull=False).values_list("rating", flat=True)
    known = [rating for rating in ratings[:NEWEST_RATED] if rating]
    return median_low(known) if known else None


def usual_rating(player_id: int) -> int:
    return recent_rating(player_id) or USUAL_RATING


def rounded(rating: int) -> int:
    return 50 * round(rating / 50)

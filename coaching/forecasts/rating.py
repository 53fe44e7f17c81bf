"""The rating at which the move model is asked about a player."""

from engine.moves.decisions import USUAL_RATING
from games.models import Game
from games.scales import RECENT_GAMES, recent_rating, scale_of


def player_rating(player_id: int) -> int | None:
    rated = Game.objects.filter(player_id=player_id, rating__isnull=False)[:RECENT_GAMES]
    rows = rated.values_list("site", "speed", "uncounted", "rating")
    return recent_rating((scale_of(site, speed, why), rating) for site, speed, why, rating in rows)


def usual_rating(player_id: int) -> int:
    return player_rating(player_id) or USUAL_RATING


def rounded(rating: int) -> int:
    return 50 * round(rating / 50)

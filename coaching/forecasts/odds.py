"""Reading stored forecasts: how many players at a rating find a move, and how many go wrong the same way."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from coaching.forecasts.rating import rounded
from coaching.models import Forecast
from engine.moves.features import RATING_RANGE
from engine.moves.verdicts import BEST, BLUNDER
from engine.review.findings import Mistake
from games.models import Game


@dataclass(frozen=True)
class Odds:
    rating: int
    better: float
    """The probability, 0-1, that a player of that rating chooses the better move."""
    same: float
    """The probability that they choose the move that was played."""

    @property
    def better_text(self) -> str:
        return in_a_hundred(self.better)

    @property
    def same_text(self) -> str:
        return in_a_hundred(self.same)


def in_a_hundred(share: float) -> str:
    if share < 0.005:
        return _("under 1%")
    return _("over 99%") if share > 0.995 else f"{share:.0%}"


def odds_of(game: Game, mistake: Mistake) -> Odds | None:
    return odds_at(game, mistake.ply - 1, [mistake.best], mistake.played)


def shares_at(game: Game, mistake: Mistake) -> dict[str, float]:
    """Each move's share at a mistake, to whole percents. Its odds come first, and the rest is shared."""
    if (odds := odds_of(game, mistake)) is None:
        return {}
    judged = {mistake.best: odds.better, mistake.played: odds.same}
    chances = game.forecast.chances[str(mistake.ply - 1)]
    others = {move: chance for move, chance in chances.items() if move not in judged}
    left, total = 1 - sum(judged.values()), sum(others.values())
    shares = judged | {move: left * chance / total for move, chance in others.items()}
    return {move: round(share, 2) for move, share in shares.items()}


def odds_at(game: Game, plies_before: int, better: Iterable[str], played: str | None) -> Odds | None:
    forecast: Forecast | None = getattr(game, "forecast", None)
    if forecast is None or (chances := forecast.chances.get(str(plies_before))) is None:
        return None
    rating = rounded(min(max(forecast.rating, RATING_RANGE[0]), RATING_RANGE[1]))
    found = BEST(sum(chances.get(move, 0) for move in better))
    return Odds(rating, found, min(BLUNDER(chances.get(played, 0)), 1 - found))

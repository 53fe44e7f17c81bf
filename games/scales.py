"""Rating scales. Ratings of different sites and speeds cannot be compared, so they are never mixed."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from statistics import median_low

from games.record import Site, Speed, Uncounted
from translations import gettext_noop
from translations.terms import term

RECENT_GAMES = 50
SITE_NAMES = {
    Site.LICHESS: "Lichess",
    Site.CHESSCOM: "Chess.com",
    Site.OTHER: gettext_noop("Over the board or other"),
    Site.HERE: gettext_noop("Played here"),
    Site.COMPUTER: gettext_noop("Against the computer"),
}


@dataclass(frozen=True)
class Scale:
    """Games whose results move one rating. Casual games move none, so they stand apart."""

    site: Site
    speed: Speed
    casual: bool = False

    @classmethod
    def of_key(cls, key: str) -> "Scale":
        site, speed, *casual = key.split("-")
        return cls(Site(site), Speed(speed), bool(casual))

    @property
    def key(self) -> str:
        return f"{self.site}-{self.speed}" + ("-casual" if self.casual else "")

    @property
    def label(self) -> str:
        speed = "" if self.speed == Speed.UNKNOWN else f" {term(self.speed)}"
        if self.site not in (Site.LICHESS, Site.CHESSCOM) and speed:
            speed = f",{speed}"
        return term(SITE_NAMES[self.site]) + speed + (f" ({term(Uncounted.CASUAL)})" if self.casual else "")


def scale_of(site: str, speed: str, uncounted: str | None) -> Scale | None:
    """The rating scale of a game; None if it counts nowhere: unfinished, aborted or against a computer."""
    if uncounted and uncounted != Uncounted.CASUAL:
        return None
    return Scale(Site(site), Speed(speed), casual=bool(uncounted))


def most_played_first(games: Mapping[Scale, int]) -> list[Scale]:
    return sorted(games, key=lambda scale: (scale.casual, -games[scale], scale.key))


def count_scales(scales: Iterable[Scale | None]) -> Counter[Scale]:
    return Counter(scale for scale in scales if scale)


def on_main_scale(ratings: Iterable[tuple[Scale | None, int | None]]) -> list[int]:
    """The ratings on the scale that most of these games have, in their order."""
    rated = [(scale, rating) for scale, rating in ratings if rating]
    scales = most_played_first(count_scales(scale for scale, _ in rated))
    return [rating for scale, rating in rated if not scales or scale == scales[0]]


def recent_rating(newest_first: Iterable[tuple[Scale | None, int | None]]) -> int | None:
    """The median rating on the scale that the player used most in their newest rated games."""
    ratings = on_main_scale(islice((game for game in newest_first if game[1]), RECENT_GAMES))
    return median_low(ratings) if ratings else None

"""Which games the cards are built from: one rating scale, over one period."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from games.record import Site, Speed, Uncounted
from translations import _
from translations.terms import term

SITE_NAMES = {Site.LICHESS: "Lichess", Site.CHESSCOM: "Chess.com", Site.OTHER: _("Over the board or other")}


@dataclass(frozen=True)
class Scale:
    """Games whose results move one rating. Casual games move none, so they stand apart."""

    site: Site
    speed: Speed
    casual: bool = False

    @property
    def key(self) -> str:
        return f"{self.site}-{self.speed}" + ("-casual" if self.casual else "")

    @property
    def label(self) -> str:
        speed = "" if self.speed == Speed.UNKNOWN else f" {term(self.speed)}"
        if self.site == Site.OTHER and speed:
            speed = f",{speed}"
        return SITE_NAMES[self.site] + speed + (f" ({term(Uncounted.CASUAL)})" if self.casual else "")


def scale_of(site: str, speed: str, uncounted: str | None) -> Scale | None:
    """None for a game that counts nowhere: unfinished, aborted or against a computer."""
    if uncounted and uncounted != Uncounted.CASUAL:
        return None
    return Scale(Site(site), Speed(speed), casual=bool(uncounted))


def most_played_first(games: Mapping[Scale, int]) -> list[Scale]:
    return sorted(games, key=lambda scale: (scale.casual, -games[scale], scale.key))


def count_scales(scales: Iterable[Scale | None]) -> Counter[Scale]:
    return Counter(scale for scale in scales if scale)


@dataclass(frozen=True)
class Period:
    key: str
    label: str
    games: int | None = None
    """The newest this many."""
    days: int | None = None

    def earliest(self, now: dt.datetime) -> dt.datetime | None:
        return None if self.days is None else now - dt.timedelta(days=self.days)


DEFAULT_PERIOD = Period("500", _("Newest 500 games"), games=500)
PERIODS = {
    period.key: period
    for period in (
        Period("100", _("Newest 100 games"), games=100),
        DEFAULT_PERIOD,
        Period("30d", _("Last 30 days"), days=30),
        Period("90d", _("Last 90 days"), days=90),
        Period("365d", _("Last 12 months"), days=365),
        Period("all", _("All games")),
    )
}

"""How common each habit is among players of a rating. coaching.terminal.peer_table makes the table."""

from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import msgspec

from coaching.cards.status import Rate
from games.record import Site, Speed
from games.scales import SITE_NAMES, Scale
from translations import _

BAND = 400
FARTHEST = 300
"""Rating points outside a band, beyond which its figures say nothing about a player."""


@dataclass(frozen=True)
class Group:
    """Ratings on different sites are different scales, and bullet is a different game."""

    site: Site
    bullet: bool
    lowest: int

    @property
    def label(self) -> str:
        text = (
            _("{site} bullet players rated {low}–{high}")
            if self.bullet
            else _("{site} players rated {low}–{high}")
        )
        return text.format(site=SITE_NAMES[self.site], low=self.lowest, high=self.lowest + BAND - 1)

    def distance(self, rating: int) -> int:
        return max(0, self.lowest - rating, rating - (self.lowest + BAND - 1))


@dataclass(frozen=True)
class Peers:
    group: Group
    rates: dict[str, Rate]
    """Each habit's rate, from one game of each player.

    A clock habit is left out where too few games have clocks.
    """


def group_of(site: Site, speed: Speed, rating: int) -> Group:
    return Group(site, speed == Speed.BULLET, rating // BAND * BAND)


@cache
def shipped() -> list[Peers]:
    return msgspec.json.decode(files(__package__).joinpath("peers.json").read_bytes(), type=list[Peers])


def peers_of(scale: Scale, rating: int | None) -> Peers | None:
    """The nearest group on the player's site, if one is near enough."""
    if rating is None or scale.speed in (Speed.DAILY, Speed.ULTRABULLET):
        return None
    own = group_of(scale.site, scale.speed, rating)
    alike = [one for one in shipped() if (one.group.site, one.group.bullet) == (own.site, own.bullet)]
    nearest = min(alike, key=lambda one: one.group.distance(rating), default=None)
    return nearest if nearest and nearest.group.distance(rating) <= FARTHEST else None

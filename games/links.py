"""A game's or an account's place on Lichess or Chess.com."""

import re
from dataclasses import dataclass

from games.record import Site

_LICHESS = re.compile(
    # A player's own link adds four characters to the game's id.
    r"(?:https?://)?(?:\w+\.)?lichess\.org(?:/(?!training|analysis|practice)([A-Za-z0-9]{8})(?:\w{4})?"
    r"(?:/white|/black)?)?/?(?:[?#].*)?",
    re.ASCII | re.IGNORECASE,
)
_CHESSCOM = re.compile(r"(?:https?://)?(?:www\.)?chess\.com(?:/(?!events|.*/events/)(.*))?", re.IGNORECASE)
_CHESSCOM_GAME = re.compile(
    r"(?:\w\w/)?(?:analysis/)?(?:game/(live|daily|computer)/|(live|daily|computer)/game/|game/)(\d{1,20})(?!\d)",
    re.ASCII,
)
_PROFILE = re.compile(
    r"(?:https?://)?(?:\w+\.)?(?:(?P<lichess>lichess\.org/@)|chess\.com(?:/[\w-]{2,5})?"
    r"/(?:member|members/view|games/archive|stats/(?:overview|live/\w+|daily/\w+)|pub/player))/(?P<name>[^/?#]+).*",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Link:
    site: Site = Site.OTHER
    site_id: str = ""
    url: str = ""
    """The game's page. It is built from the id, so a file cannot put an address of its own on a page."""


_NO_GAME_ON_CHESSCOM = Link(Site.CHESSCOM)


def find_link(*addresses: str) -> Link:
    """The first address that names a game, or else the first that names a site."""
    links = [link for address in addresses if address and (link := _link(address))]
    return max(links, key=lambda link: bool(link.site_id), default=Link())


def account_at(address: str) -> tuple[str, str] | None:
    """The site and the username in a profile's address."""
    if match := _PROFILE.fullmatch(address.strip()):
        return (Site.LICHESS if match["lichess"] else Site.CHESSCOM).value, match["name"]
    return None


def _link(address: str) -> Link | None:
    if address == "Chess.com":
        return _NO_GAME_ON_CHESSCOM
    if match := _LICHESS.fullmatch(address):
        return (
            Link(Site.LICHESS, match[1], f"https://lichess.org/{match[1]}")
            if match[1]
            else Link(Site.LICHESS)
        )
    if match := _CHESSCOM.fullmatch(address):
        game = _CHESSCOM_GAME.match(match[1] or "")
        if not game:
            return _NO_GAME_ON_CHESSCOM
        # Live and daily games are numbered apart, so the kind is part of the id.
        site_id = f"{game[1] or game[2] or 'live'}/{game[3]}"
        return Link(Site.CHESSCOM, site_id, f"https://www.chess.com/game/{site_id}")
    return None

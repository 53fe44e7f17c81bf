"""Fetching a player's games from Lichess and Chess.com."""

from games.record import Site
from games.sites.chesscom import Chesscom
from games.sites.client import Batch, SiteClient
from games.sites.errors import ClosedAccount, RateLimited, SiteError, SiteUnavailable, UnknownAccount
from games.sites.lichess import Lichess

__all__ = [
    "DEFAULT_URLS",
    "Batch",
    "ClosedAccount",
    "RateLimited",
    "SiteClient",
    "SiteError",
    "SiteUnavailable",
    "UnknownAccount",
    "open_site",
]

DEFAULT_URLS: dict[Site, str] = {Site.LICHESS: "https://lichess.org", Site.CHESSCOM: "https://api.chess.com"}


def open_site(site: Site, base_url: str, *, contact: str, token: str = "") -> SiteClient:
    """`contact` tells the site whom to write to. The token is Lichess's, and goes nowhere else."""
    if site is Site.LICHESS:
        return Lichess(base_url, contact=contact, token=token)
    if site is Site.CHESSCOM:
        return Chesscom(base_url, contact=contact)
    raise ValueError(f"Games cannot be fetched from {site!r}.")

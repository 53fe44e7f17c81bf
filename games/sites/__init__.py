"""Fetching a player's games from Lichess and Chess.com."""

import os

from games.record import Site
from games.sites.chesscom import Chesscom
from games.sites.client import Batch, SiteClient
from games.sites.errors import ClosedAccount, RateLimited, SiteError, SiteUnavailable, UnknownAccount
from games.sites.lichess import Lichess
from translations import _

__all__ = [
    "DEFAULT_URLS",
    "NAMES",
    "Batch",
    "ClosedAccount",
    "RateLimited",
    "SiteClient",
    "SiteError",
    "SiteUnavailable",
    "UnknownAccount",
    "configured_contact",
    "configured_site",
    "open_site",
]

DEFAULT_URLS: dict[Site, str] = {Site.LICHESS: "https://lichess.org", Site.CHESSCOM: "https://api.chess.com"}
NAMES: dict[Site, str] = {Site.LICHESS: "Lichess", Site.CHESSCOM: "Chess.com"}


def configured_site(site: Site, contact: str = "", asker: str = "") -> SiteClient:
    """A site's client, at the address in LICHESS_URL or CHESSCOM_URL, for workers and commands alike.

    `asker` is the username or email address of whoever wants the games. Where the operator gives no contact,
    it serves as one: Chess.com asks for an address or a username.
    """
    return open_site(
        site,
        os.environ.get(f"{site.upper()}_URL") or DEFAULT_URLS[site],
        contact=contact or configured_contact(asker),
        token=os.environ.get("LICHESS_TOKEN", ""),
    )


def configured_contact(asker: str = "") -> str:
    ways = [os.environ.get("ELOCOACH_URL"), asker if "@" in asker else asker and f"username {asker}"]
    return os.environ.get("ELOCOACH_CONTACT") or "; ".join(filter(None, ways))


def open_site(site: Site, base_url: str, *, contact: str, token: str = "") -> SiteClient:
    """A site's client. `contact` tells it whom to write to. The token is Lichess's, and goes nowhere else."""
    if site is Site.LICHESS:
        return Lichess(base_url, contact=contact, token=token)
    if site is Site.CHESSCOM:
        return Chesscom(base_url, contact=contact)
    raise ValueError(_("Games cannot be fetched from {site!r}.").format(site=site))

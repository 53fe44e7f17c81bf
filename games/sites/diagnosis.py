"""Checking that this machine can sync from a site, and saying what to do if it cannot."""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass

import requests

from games.owner import name_key, side_of
from games.record import Ending, GameRecord, Site, Skipped, Speed
from games.sites import ClosedAccount, RateLimited, SiteClient, SiteError, UnknownAccount

BATCHES = 3
"""How many batches are tried for a game, since the newest months of an archive may be empty."""
_FORMAT = "The site's replies may have changed. Upgrade EloCoach, and report it if that does not help."


@dataclass(frozen=True)
class Finding:
    step: str
    ok: bool
    detail: str
    advice: str = ""


def diagnose(site: Site, client: SiteClient, name: str) -> Iterator[Finding]:
    """The steps of a first sync, for one batch of games. Nothing is stored."""
    step = "account"
    try:
        name = client.check_account(name).name
        yield Finding(step, True, f"{name} was found.")
        step, items = "games", []
        with closing(client.fetch(name, {})) as batches:
            for _, batch in zip(range(BATCHES), batches, strict=False):
                if items := batch.items:
                    break
    except SiteError as error:
        cause = error.__cause__
        yield Finding(step, False, f"{error} ({cause})" if cause else str(error), _advice(site, error))
        return
    if not items:
        yield Finding(step, False, f"{name} has no recent games.", "Name an account that has played lately.")
        return
    yield Finding(step, True, f"{len(items)} games arrived.")
    yield from _readings(items, name)


def _readings(items: list[GameRecord | Skipped], name: str) -> Iterator[Finding]:
    games = [item for item in items if isinstance(item, GameRecord)]
    skipped = [item for item in items if isinstance(item, Skipped)]
    # Variants are skipped on purpose, and bughouse comes without moves.
    faults = Counter(
        one.reason for one in skipped if not one.cause or one.cause.key not in ("variant", "no_moves")
    )
    if faults or not games:
        reason = faults.most_common(1)[0][0] if faults else "None is standard chess."
        advice = _FORMAT if faults else "Name an account that plays standard chess."
        yield Finding("reading", False, f"{len(skipped)} could not be read. {reason}", advice)
    if not games:
        return
    counted = [game for game in games if not game.uncounted]
    for step, having in {
        "sides": [side_of(game, {name_key(name)}) is not None for game in games],
        "dates": [bool(game.date) for game in games],
        "links": [bool(game.site_id) for game in counted],
        "ratings": [bool(game.white_elo and game.black_elo) for game in counted],
        "endings": [game.ending is not Ending.UNKNOWN for game in counted],
        "clocks": [bool(game.clocks) for game in counted if game.speed is not Speed.DAILY],
    }.items():
        ok = 2 * sum(having) >= len(having)
        yield Finding(step, ok, f"Known for {sum(having)} of {len(having)}.", "" if ok else _FORMAT)


def _advice(site: Site, error: SiteError) -> str:
    cause, address = error.__cause__, f"{site.upper()}_URL"
    if isinstance(error, UnknownAccount | ClosedAccount):
        return "The site answered. Name an account that exists and is open."
    if isinstance(error, RateLimited):
        return "Wait, and look for another program that uses the site from this address."
    if isinstance(cause, requests.exceptions.SSLError):
        return "Check this machine's clock and certificates. REQUESTS_CA_BUNDLE names a proxy's own."
    if isinstance(cause, requests.RequestException):
        return f"Check {address}, DNS and the firewall. HTTPS_PROXY names a proxy."
    if cause:
        return f"Something else may be answering at {address}, such as a proxy's own page. {_FORMAT}"
    return {
        401: "LICHESS_TOKEN is wrong or revoked. Replace it, or leave it out.",
        403: "Set ELOCOACH_CONTACT to your email address. If it is set, this machine may be blocked.",
    }.get(error.status or 0, f"Check {address} and ELOCOACH_CONTACT. If they are right, try again later.")

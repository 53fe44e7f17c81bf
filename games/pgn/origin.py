"""Where a game was played, which is not always the site that its tags name."""

import re
from collections.abc import Mapping

from games.links import Link, find_link
from games.record import Site

LICHESS_EVENT = re.compile(r"(?:rated|casual) ([\w -]+?) (?:game|tournament|swiss)\b", re.IGNORECASE)
COMPUTER_EVENT = re.compile(r"\bvs?\.? (?:computer|coach|bot)s?\b|computer opponent", re.IGNORECASE)
_LICHESS_NAME = re.compile(r"[\w-]*|\?|lichess AI level \d", re.ASCII)
_LICHESS_CONTROL = re.compile(r"(?:\d+\+\d+)?")
_OTHERS_EVENTS = ("import", "live chess", "let's play!", "daily chess")
_OTHER_SERVERS = re.compile(
    r"internet chess club|chessclub\.com|\bFICS\b|freechess|playok|playchess", re.IGNORECASE
)


def origin_of(tags: Mapping[str, str]) -> Link:
    link = find_link(tags.get("site", ""), tags.get("link", ""), tags.get("lichessurl", ""))
    if link.site is Site.LICHESS and only_passed_through_lichess(tags):
        return Link()
    if link.site is Site.CHESSCOM and is_misaddressed(link.site_id, tags.get("event", "")):
        return Link(Site.CHESSCOM)
    return link


def only_passed_through_lichess(tags: Mapping[str, str]) -> bool:
    """Whether the game was imported to Lichess, which gives any game its address and keeps the other tags."""
    event = tags.get("event", "")[:200]
    if LICHESS_EVENT.match(event) or "whiteratingdiff" in tags or tags.get("elocoachsite") == Site.LICHESS:
        return False
    return find_link(tags.get("site", ""), tags.get("lichessurl", "")).site is Site.LICHESS and (
        event.lower() in _OTHERS_EVENTS
        or not all(_LICHESS_NAME.fullmatch(tags.get(side, "")) for side in ("white", "black"))
        or not _LICHESS_CONTROL.fullmatch(tags.get("timecontrol", ""))
    )


def is_misaddressed(site_id: str, event: str) -> bool:
    """Whether a game against Chess.com's coach, which is numbered apart, has a daily game's address."""
    return not site_id.startswith("computer/") and bool(COMPUTER_EVENT.search(event[:200]))


def is_from_another_server(tags: Mapping[str, str]) -> bool:
    return bool(_OTHER_SERVERS.search(tags.get("site", "")[:200]))

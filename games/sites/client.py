"""What the clients of both sites have in common."""

import re
from collections.abc import Generator
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec

from games.record import GameRecord, Skipped
from games.sites.errors import UnknownAccount
from translations import _

_USERNAME = re.compile(r"[A-Za-z0-9_-]{2,50}")

_Cursor = TypeVar("_Cursor", bound=msgspec.Struct)


@dataclass(frozen=True)
class Batch:
    items: list[GameRecord | Skipped]
    """Newest first. Empty when only the cursor has moved. A game may come again in a later sync."""
    cursor: dict[str, Any]
    """JSON. Stored together with the items, it lets the next fetch go on from here."""
    share: float = 0.0
    """Of the archive that has been read by now, 0-1, where the site's reply tells."""
    last: bool = False
    """Only the end, or an error, follows. A caller that stopped here would miss which."""


@dataclass(frozen=True)
class Profile:
    name: str
    """As the site spells it."""
    games: int = 0
    """Played so far; 0 where the site does not say."""


class SiteClient(Protocol):
    def check_account(self, name: str) -> Profile:
        """Raises unless the account exists and is open."""

    def fetch(self, name: str, cursor: dict[str, Any]) -> Generator[Batch, None, None]:
        """The finished games that the cursor does not cover; all of them for `{}`."""


def username(name: str, site: str) -> str:
    """Checked before it goes into an address."""
    name = name.strip().removeprefix("@")
    if not _USERNAME.fullmatch(name):
        raise UnknownAccount(
            _("A {site} username has only letters, digits, hyphens and underscores.").format(site=site)
        )
    return name


def load_cursor(cursor: dict[str, Any], kind: type[_Cursor]) -> _Cursor:
    """A cursor that makes no sense starts afresh, which costs time and loses nothing."""
    try:
        return msgspec.convert(cursor, kind)
    except msgspec.ValidationError:
        return kind()

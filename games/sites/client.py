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
    """The games, newest first; empty when only the cursor has moved. One may come again in a later sync."""
    cursor: dict[str, Any]
    """Where the next fetch goes on from, as JSON. It is stored together with the items."""
    share: float = 0.0
    """The share of the archive that has been read by now, 0-1, where the site's reply tells."""
    last: bool = False
    """Whether only the end, or an error, follows. A caller must go on to learn which."""


@dataclass(frozen=True)
class Profile:
    name: str
    """The username, as the site spells it."""
    games: int = 0
    """How many games the account has played; 0 where the site does not say."""


class SiteClient(Protocol):
    def check_account(self, name: str) -> Profile:
        """The account's profile. Raises unless the account exists and is open."""

    def fetch(self, name: str, cursor: dict[str, Any]) -> Generator[Batch, None, None]:
        """The finished games that the cursor does not cover; all of them for `{}`."""


def username(name: str, site: str) -> str:
    """The username, checked so that it can go into an address."""
    name = name.strip().removeprefix("@")
    if not _USERNAME.fullmatch(name):
        raise UnknownAccount(
            _("A {site} username has only letters, digits, hyphens and underscores.").format(site=site)
        )
    return name


def load_cursor(cursor: dict[str, Any], kind: type[_Cursor]) -> _Cursor:
    """A stored cursor. One that makes no sense starts afresh, which costs time and loses nothing."""
    try:
        return msgspec.convert(cursor, kind)
    except msgspec.ValidationError:
        return kind()

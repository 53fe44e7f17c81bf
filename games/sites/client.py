"""What the clients of both sites have in common."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

import msgspec

from games.record import GameRecord, Skipped
from games.sites.errors import UnknownAccount

_USERNAME = re.compile(r"[A-Za-z0-9_-]{2,50}")

_Cursor = TypeVar("_Cursor", bound=msgspec.Struct)


@dataclass(frozen=True)
class Batch:
    items: list[GameRecord | Skipped]
    """Newest first. Empty when only the cursor has moved. A game may come again in a later sync."""
    cursor: dict[str, Any]
    """JSON. Stored together with the items, it lets the next fetch go on from here."""


class SiteClient(Protocol):
    def check_account(self, name: str) -> str:
        """The name as the site spells it, if the account exists and is open."""

    def fetch(self, name: str, cursor: dict[str, Any]) -> Iterator[Batch]:
        """The finished games that the cursor does not cover; all of them for `{}`."""


def username(name: str, site: str) -> str:
    """Checked before it goes into an address."""
    name = name.strip().removeprefix("@")
    if not _USERNAME.fullmatch(name):
        raise UnknownAccount(f"A {site} username has only letters, digits, hyphens and underscores.")
    return name


def load_cursor(cursor: dict[str, Any], kind: type[_Cursor]) -> _Cursor:
    """A cursor that makes no sense starts afresh, which costs time and loses nothing."""
    try:
        return msgspec.convert(cursor, kind)
    except msgspec.ValidationError:
        return kind()

"""Syncing from Chess.com, which files each game under the month it ended in."""

import re
from collections.abc import Generator
from http import HTTPStatus
from typing import Any

import msgspec

from games.sites.chesscom_game import read_game
from games.sites.client import Batch, Profile, load_cursor, username
from games.sites.errors import ClosedAccount, UnknownAccount
from games.sites.http import Http, is_json
from translations import _

BATCH_GAMES = 100
OPEN_MONTHS = 2
"""How many of the newest months are read again. Archives are cached, so a past month can gain games."""

_MONTH = re.compile(r"/(\d{4}/\d\d)/?$", re.ASCII)
_ETAG = re.compile(r"[!-~]{1,200}")


class _Account(msgspec.Struct):
    url: str = ""
    status: str = ""


class _Archives(msgspec.Struct):
    archives: list[str]


class _Month(msgspec.Struct):
    games: list[msgspec.Raw]


class _Cursor(msgspec.Struct):
    """How far a sync has got. Months are written as in the API's addresses: 2024/03."""

    complete: list[str] = []
    etags: dict[str, str] = {}
    """The ETags of the months that could still grow when they were last read."""


class Chesscom:
    def __init__(self, base_url: str, *, contact: str) -> None:
        self._http = Http("Chess.com", base_url, contact=contact)

    def check_account(self, name: str) -> Profile:
        name = username(name, "Chess.com")
        with self._http.get(f"pub/player/{name.lower()}") as reply:
            if reply.status_code == HTTPStatus.NOT_FOUND and is_json(reply):
                raise UnknownAccount(_("Chess.com has no player called {name}.").format(name=name))
            if reply.status_code not in (HTTPStatus.OK, HTTPStatus.GONE):
                raise self._http.unavailable(_("turned the request away"))
            account = self._http.read(reply, _Account) if reply.ok else _Account(status="closed")
        if account.status.startswith("closed"):
            raise ClosedAccount(_("The Chess.com account {name} is closed.").format(name=name))
        # Only the profile's address keeps the capitals.
        spelling = account.url.rpartition("/")[2]
        return Profile(spelling if spelling.lower() == name.lower() else name)

    def fetch(self, name: str, cursor: dict[str, Any]) -> Generator[Batch, None, None]:
        name = username(name, "Chess.com")
        place = load_cursor(cursor, _Cursor)
        count = 0
        months = self._months(name)
        for age, month in enumerate(months):
            if month in place.complete:
                continue
            before = msgspec.to_builtins(place)
            games = self._read_month(name, month, place, is_open=age < OPEN_MONTHS)[::-1]
            for start in range(0, max(1, len(games)), BATCH_GAMES):
                end = start + BATCH_GAMES
                items = [read_game(game, index) for index, game in enumerate(games[start:end], count + start)]
                after = before if end < len(games) else msgspec.to_builtins(place)
                yield Batch(items, after, (age + 1) / len(months))
            count += len(games)
        if not count:
            # A closed account's archives are still served; they only stop growing.
            self.check_account(name)

    def _months(self, name: str) -> list[str]:
        """The months that have games, newest first. The host in each address is never used."""
        with self._http.get(f"pub/player/{name.lower()}/games/archives") as reply:
            if reply.status_code == HTTPStatus.OK:
                matches = map(_MONTH.search, self._http.read(reply, _Archives).archives)
                return sorted({match[1] for match in matches if match}, reverse=True)
        self.check_account(name)
        raise self._http.unavailable(_("turned the request away"))

    def _read_month(self, name: str, month: str, place: _Cursor, *, is_open: bool) -> list[msgspec.Raw]:
        """A month's games, oldest first, unless they are known already. Moves the cursor past the month."""
        etag = place.etags.pop(month, "")
        games = []
        headers = {"If-None-Match": etag} if etag else {}
        with self._http.get(f"pub/player/{name.lower()}/games/{month}", headers) as reply:
            if reply.status_code == HTTPStatus.NOT_FOUND:
                # Unlike a 410, this may pass, so the month is asked for again in the next sync.
                return []
            if reply.status_code == HTTPStatus.OK:
                games = self._http.read(reply, _Month).games
                etag = reply.headers.get("ETag", "")
        if not is_open or reply.status_code == HTTPStatus.GONE:
            place.complete.append(month)
        elif _ETAG.fullmatch(etag):
            place.etags[month] = etag
        return games

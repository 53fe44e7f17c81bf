"""Syncing from Lichess, which streams games newest first and filters them by when they began."""

from collections.abc import Generator, Iterator
from http import HTTPStatus
from typing import Any
from urllib.parse import urlencode

import msgspec

from games.record import GameRecord, Skipped
from games.sites.client import Batch, Profile, load_cursor, username
from games.sites.errors import ClosedAccount, SiteError, UnknownAccount
from games.sites.http import Http, is_json
from games.sites.lichess_game import Stamp, read_game
from translations import _

BATCH_GAMES = 50
"""How many games are stored at a time: two and a half seconds of an anonymous export."""
OVERLAP_MS = 3 * 86_400_000

_EARLIEST_FILTER = 1_356_998_400_070
"""The least value that the API allows for `since` and `until`."""
_ENDLESS = 2**53 - 1
_WANTED = {"clocks": "true", "evals": "true", "opening": "true", "ongoing": "true"}


class _Account(msgspec.Struct):
    username: str
    disabled: bool = False
    count: dict[str, Any] = {}


class _Span(msgspec.Struct):
    """Games that began from `since` up to, but not at, `until`."""

    since: int
    until: int


class _Cursor(msgspec.Struct):
    """How far a sync has got. Its times are when games began, in milliseconds."""

    newest: int = 0
    unread: list[_Span] = []
    """The spans still to be read, newest first; empty after a sync that finished."""
    ongoing: dict[str, int] = {}
    """When each game still in play began, by its id. A correspondence game can outlast any overlap."""


class Lichess:
    def __init__(self, base_url: str, *, contact: str, token: str = "") -> None:
        self._http = Http("Lichess", base_url, contact=contact, token=token, least_wait=60)

    def check_account(self, name: str) -> Profile:
        name = username(name, "Lichess")
        with self._http.get(f"api/user/{name}") as reply:
            if reply.status_code != HTTPStatus.OK:
                if is_json(reply):
                    raise UnknownAccount(_("Lichess has no player called {name}.").format(name=name))
                raise self._http.unavailable(_("turned the request away"))
            account = self._http.read(reply, _Account)
        if account.disabled:
            raise ClosedAccount(_("The Lichess account {name} is closed.").format(name=name))
        spelling = account.username if account.username.lower() == name.lower() else name
        games = account.count.get("all")
        return Profile(spelling, games if isinstance(games, int) and 0 < games < 2**31 else 0)

    def fetch(self, name: str, cursor: dict[str, Any]) -> Generator[Batch, None, None]:
        name = username(name, "Lichess")
        place = load_cursor(cursor, _Cursor)
        self._plan(name, place)
        items: list[GameRecord | Skipped] = []
        try:
            for index, line in enumerate(self._finished_games(name, place)):
                items.append(read_game(line, index))
                if len(items) == BATCH_GAMES:
                    yield Batch(items, _saved(place))
                    items = []
        except SiteError:
            if items:
                yield Batch(items, _saved(place), last=True)
            raise
        yield Batch(items, _saved(place), last=True)

    def _plan(self, name: str, place: _Cursor) -> None:
        """Adds what has been played or finished since the last sync to what is still unread."""
        # A sync that was cut has had its overlap, and repeating it could use up every retry.
        since = place.newest + 1 if place.unread else max(0, place.newest - OVERLAP_MS)
        older = {game: began for game, began in place.ongoing.items() if began < since}
        if older:
            still = {stamp.id for stamp, _ in self._stream(name, {"finished": "false"}) if stamp.ongoing}
            for game in older.keys() - still:
                del place.ongoing[game]
                place.unread.append(_Span(older[game], older[game] + 1))
        place.unread.append(_Span(since, _ENDLESS))
        place.unread.sort(key=lambda span: -span.until)

    def _finished_games(self, name: str, place: _Cursor) -> Iterator[bytes]:
        """The games of the unread spans. The cursor moves past each one as it is handed over."""
        while place.unread:
            span = place.unread[0]
            at_edge: set[str] = set()
            # A stream cut between two lines can look complete, so a span ends when it has nothing more.
            exhausted = False
            while not exhausted:
                exhausted = True
                for stamp, line in self._stream(name, _filters(span)):
                    if stamp.id in at_edge or not span.since <= stamp.created_at < span.until:
                        continue
                    exhausted = False
                    # Games of a simul can begin in the same millisecond, so the edge stays in the span.
                    at_edge = {stamp.id} | (at_edge if span.until == stamp.created_at + 1 else set())
                    span.until = stamp.created_at + 1
                    place.newest = max(place.newest, stamp.created_at)
                    if stamp.ongoing:
                        place.ongoing[stamp.id] = stamp.created_at
                    else:
                        place.ongoing.pop(stamp.id, None)
                        yield line
            del place.unread[0]

    def _stream(self, name: str, filters: dict[str, str]) -> Iterator[tuple[Stamp, bytes]]:
        path = f"api/games/user/{name}?{urlencode(_WANTED | filters)}"
        with self._http.get(path, {"Accept": "application/x-ndjson"}) as reply:
            if reply.status_code == HTTPStatus.OK:
                for line in self._http.lines(reply):
                    yield self._http.decode(line, Stamp), line
                return
        self.check_account(name)
        raise self._http.unavailable(_("turned the request away"))


def _filters(span: _Span) -> dict[str, str]:
    # The API does not say whether its bounds are inclusive, so `since` is given a millisecond to spare.
    filters = {"since": str(span.since - 1)} if span.since > _EARLIEST_FILTER else {}
    if span.until != _ENDLESS:
        filters["until"] = str(max(span.until, _EARLIEST_FILTER))
    return filters


def _saved(place: _Cursor) -> dict[str, Any]:
    saved: dict[str, Any] = msgspec.to_builtins(place)
    return saved

"""Requests to one site: polite, bounded in time and size, and never to another host."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from http import HTTPStatus
from typing import TypeVar
from urllib.parse import urljoin

import msgspec
import requests

from games.sites.errors import RateLimited, SiteError, SiteUnavailable
from translations import _

TIMEOUT = (10.0, 60.0)
"""Seconds to connect, and of silence after that."""
MAX_REPLY_SECONDS = 300
MAX_REPLY_BYTES = 128 * 2**20
"""The largest reply that is read. A month of 10,000 games with clocks is about a third of it."""
MAX_LINE_BYTES = 2**20

_USUAL_WAIT, _LONGEST_WAIT = 60, 3600
_MAX_REDIRECTS = 3
_CHUNK = 2**14
_FOR_THE_CALLER = (HTTPStatus.OK, HTTPStatus.NOT_MODIFIED, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)

_Reply = TypeVar("_Reply")


class Http:
    def __init__(
        self, site: str, base_url: str, *, contact: str, token: str = "", least_wait: int = 1
    ) -> None:
        self._site = site
        self._root = base_url.rstrip("/") + "/"
        self._least_wait = least_wait
        contact = re.sub(r"[^ -~]|[()]", "", contact).strip() or "none given"
        self._headers = {"User-Agent": f"EloCoach (contact: {contact})", "Accept": "application/json"}
        if token := re.sub(r"[^!-~]", "", token):
            self._headers["Authorization"] = f"Bearer {token}"

    @contextmanager
    def get(self, path: str, headers: Mapping[str, str] | None = None) -> Iterator[requests.Response]:
        """A reply of 200, 304, 404 or 410 whose body is still to be read. Any other is raised."""
        url = self._root + path
        for _hop in range(_MAX_REDIRECTS + 1):
            with self._send(url, {**self._headers, **(headers or {})}) as reply:
                if not reply.is_redirect:
                    self._check(reply)
                    yield reply
                    return
                url = urljoin(url, reply.headers["Location"])
            if not url.startswith(self._root):
                break
        raise self.unavailable(_("sent us to another address"))

    def read(self, reply: requests.Response, kind: type[_Reply]) -> _Reply:
        body = bytearray()
        deadline = time.monotonic() + MAX_REPLY_SECONDS
        for chunk in self._chunks(reply):
            body += chunk
            if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
                raise self.unavailable(_("sent a reply that was too long"))
        return self.decode(bytes(body), kind)

    def lines(self, reply: requests.Response) -> Iterator[bytes]:
        held = b""
        for chunk in self._chunks(reply):
            *whole, held = (held + chunk).split(b"\n")
            yield from filter(bytes.strip, whole)
            if len(held) > MAX_LINE_BYTES:
                raise self.unavailable(_("sent a reply that was too long"))
        if held.strip():
            yield held

    def decode(self, data: bytes, kind: type[_Reply]) -> _Reply:
        try:
            return msgspec.json.decode(data, type=kind)
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise self.unavailable(_("sent a reply that could not be read")) from error

    def unavailable(self, what: str) -> SiteUnavailable:
        return SiteUnavailable(_("{site} {what}. Try again later.").format(site=self._site, what=what))

    def _send(self, url: str, headers: dict[str, str]) -> requests.Response:
        try:
            return requests.get(url, headers=headers, stream=True, timeout=TIMEOUT, allow_redirects=False)
        except requests.Timeout as error:
            raise self.unavailable(_("did not answer in time")) from error
        except (requests.RequestException, ValueError) as error:
            raise self.unavailable(_("could not be reached")) from error

    def _chunks(self, reply: requests.Response) -> Iterator[bytes]:
        try:
            yield from reply.iter_content(_CHUNK)
        except requests.RequestException as error:
            raise self.unavailable(_("broke off in the middle of its reply")) from error

    def _check(self, reply: requests.Response) -> None:
        status = reply.status_code
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            asked = re.fullmatch(r"[0-9]{1,9}", reply.headers.get("Retry-After", ""))
            wait = min(_LONGEST_WAIT, max(self._least_wait, int(asked[0]) if asked else _USUAL_WAIT))
            raise RateLimited(
                _("{site} asked us to wait {wait} seconds before fetching more games.").format(
                    site=self._site, wait=wait
                ),
                wait,
            )
        if status == HTTPStatus.UNAUTHORIZED:
            raise SiteError(
                _("{site} did not accept the access token.").format(site=self._site), status=status
            )
        if status == HTTPStatus.FORBIDDEN:
            raise SiteError(
                _("{site} refused this server. You can upload your games as a PGN file instead.").format(
                    site=self._site
                ),
                status=status,
            )
        if status not in _FOR_THE_CALLER:
            raise self.unavailable(_("is having trouble (error {status})").format(status=status))


def is_json(reply: requests.Response) -> bool:
    """Whether the API itself replied. A 404 as a web page is a filter's, and says nothing of the account."""
    return "json" in reply.headers.get("Content-Type", "")

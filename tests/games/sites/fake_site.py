"""A loopback server that answers as Lichess and as Chess.com do.

with FakeSite() as site:
    site.add_account("player")
    site.add_games("player", [MadeUpGame(), MadeUpGame(result="1-0")])
    client = open_site(Site.LICHESS, site.url, contact="admin@example.org")
"""

import base64
import datetime as dt
import hashlib
import json
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

from tests.games.sites.made_up import MadeUpGame

__all__ = ["FakeSite", "MadeUpGame", "Reply", "Request"]


@dataclass(frozen=True)
class Request:
    path: str
    query: dict[str, str]
    headers: dict[str, str]


@dataclass(frozen=True)
class Reply:
    status: int = 200
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)
    cut: bool = False
    """The connection drops where the body ends."""
    silent: bool = False
    """Nothing is sent until the server stops."""


@dataclass
class _Account:
    name: str
    closed: bool = False
    lichess: dict[str, dict] = field(default_factory=dict)
    months: dict[str, list[dict]] = field(default_factory=dict)


class FakeSite:
    """Serves each account and its games on both sites' routes."""

    def __init__(self):
        self.requests: list[Request] = []
        self.statuses: list[int] = []
        self._accounts: dict[str, _Account] = {}
        self._planned: list[tuple[str, Reply]] = []
        self._cut: tuple[int, bool] | None = None
        self.signed_in = ""
        """Who agrees when Lichess asks for consent; if nobody, it is refused."""
        self._grant: dict[str, str] = {}

    def __enter__(self):
        self._server = _Server(("127.0.0.1", 0), _Handler)
        self._server.site, self._server.stopping = self, threading.Event()
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self._thread = threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True)
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._server.stopping.set()
        self._server.shutdown()
        self._server.server_close()
        self._thread.join()

    def add_account(self, name: str):
        self._accounts.setdefault(name.lower(), _Account(name))

    def close_account(self, name: str):
        self._account(name).closed = True

    def add_games(self, name: str, games: Iterable[MadeUpGame]):
        """On Lichess, a game with the number of an earlier one replaces it, as when it finishes."""
        for game in games:
            self.add_lichess_json(name, [game.lichess_json()])
            if game.ending != "ongoing":
                self.add_chesscom_json(name, [game.chesscom_json()])

    def add_lichess_json(self, name: str, games: Iterable[dict]):
        self._account(name).lichess.update({game["id"]: game for game in games})

    def add_chesscom_json(self, name: str, games: Iterable[dict]):
        for game in games:
            month = f"{dt.datetime.fromtimestamp(game['end_time'], dt.UTC):%Y/%m}"
            self._account(name).months.setdefault(month, []).append(game)

    def add_empty_month(self, name: str, month: str):
        """The month as 2024/03."""
        self._account(name).months.setdefault(month, [])

    def cut_stream(self, after_games: int, *, cleanly: bool = False):
        """The next Lichess export with more games than this stops there; the next month stops half way."""
        self._cut = after_games, cleanly

    def rate_limit(self, times: int = 1, *, retry_after: int | None = None, path: str = ""):
        headers = {"Retry-After": str(retry_after)} if retry_after else {}
        for _ in range(times):
            self.answer_next(Reply(429, b"Too many requests", headers), path=path)

    def answer_next(self, reply: Reply, *, path: str = ""):
        """In place of the usual reply to the next request whose path contains `path`."""
        self._planned.append((path, reply))

    def reply_to(self, request: Request) -> Reply:
        for planned in self._planned:
            if planned[0] in request.path:
                self._planned.remove(planned)
                return planned[1]
        if request.path in ("/oauth", "/api/token", "/api/account"):
            return self._oauth(request)
        if match := re.fullmatch(r"/api/(games/)?user/([^/]+)", request.path):
            return self._lichess(request, self._accounts.get(match[2].lower()), games=bool(match[1]))
        if match := re.fullmatch(r"/pub/player/([^/]+)(?:/games/(.+))?", request.path):
            return self._chesscom(request, self._accounts.get(match[1]), match[2])
        return Reply(404, b"<html>Page not found</html>", {"Content-Type": "text/html"})

    def _account(self, name):
        self.add_account(name)
        return self._accounts[name.lower()]

    def _oauth(self, request):
        """The authorization code flow with PKCE. A code works once, and only with its verifier."""
        query = request.query
        if request.path == "/oauth":
            self._grant = query if query.get("code_challenge_method") == "S256" else {}
            answer = {"code": "made-up-code"} if self.signed_in else {"error": "access_denied"}
            back = f"{query['redirect_uri']}?{urlencode(answer | {'state': query['state']})}"
            return Reply(302, headers={"Location": back})
        if request.path == "/api/token":
            grant, self._grant = self._grant, {}
            digest = hashlib.sha256(query.get("code_verifier", "").encode()).digest()
            proof = {"code_challenge": base64.urlsafe_b64encode(digest).decode().rstrip("=")}
            proof |= {name: query.get(name) for name in ("client_id", "redirect_uri")}
            if query.get("code") != "made-up-code" or not proof.items() <= grant.items():
                return _json({"error": "invalid_grant"}, 400)
            return _json({"token_type": "Bearer", "access_token": "made-up-token", "expires_in": 3600})
        if request.headers.get("Authorization") != "Bearer made-up-token":
            return _json({"error": "No such token"}, 401)
        return _json({"id": self.signed_in.lower(), "username": self.signed_in})

    def _lichess(self, request, account, *, games):
        if account is None or (games and account.closed):
            return _json({"error": "Not found"}, 404)
        if not games:
            closed = {"disabled": True} if account.closed else {"count": {"all": len(account.lichess)}}
            return _json({"id": account.name.lower(), "username": account.name} | closed)
        if request.headers.get("Accept") != "application/x-ndjson":
            return Reply(200, b'[Event "PGN is the default"]\n', {"Content-Type": "application/x-chess-pgn"})
        lines = [json.dumps(game).encode() + b"\n" for game in _export(account, request.query)]
        headers = {"Content-Type": "application/x-ndjson"}
        if self._cut and self._cut[0] < len(lines):
            (count, cleanly), self._cut = self._cut, None
            body = b"".join(lines[:count]) + (b"" if cleanly else lines[count][:40])
            return Reply(200, body, headers, cut=not cleanly)
        return Reply(200, b"".join(lines), headers)

    def _chesscom(self, request, account, part):
        if "contact" not in request.headers.get("User-Agent", ""):
            return Reply(403, b"<html>Blocked</html>", {"Content-Type": "text/html"})
        if account is None:
            return _json({"code": 0, "message": "User not found."}, 404)
        name = account.name.lower()
        if part is None:
            status = "closed" if account.closed else "basic"
            return _json({"username": name, "url": f"{self.url}/member/{account.name}", "status": status})
        if part == "archives":
            return _json(
                {"archives": [f"{self.url}/pub/player/{name}/games/{m}" for m in sorted(account.months)]}
            )
        reply = _json({"games": sorted(account.months.get(part, []), key=lambda game: game["end_time"])})
        etag = f'W/"{hashlib.sha256(reply.body).hexdigest()[:32]}"'
        if request.headers.get("If-None-Match") == etag:
            return Reply(304)
        if self._cut:
            self._cut = None
            return Reply(200, reply.body[: len(reply.body) // 2], reply.headers, cut=True)
        return Reply(200, reply.body, reply.headers | {"ETag": etag})


def _json(document, status=200):
    return Reply(status, json.dumps(document).encode(), {"Content-Type": "application/json"})


def _export(account, query):
    optional = {"clocks": "clocks", "analysis": "evals", "opening": "opening"}
    unasked = {key for key, option in optional.items() if query.get(option) != "true"}
    for game in sorted(account.lichess.values(), key=lambda game: -game["createdAt"]):
        ongoing = game["status"] == "started"
        wanted = query.get("ongoing", "false") if ongoing else query.get("finished", "true")
        if wanted == "true" and int(query.get("since", 0)) <= game["createdAt"] < int(
            query.get("until", 2**60)
        ):
            yield {key: value for key, value in game.items() if key not in unasked}


class _Server(ThreadingHTTPServer):
    site: FakeSite
    stopping: threading.Event


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        self._answer("")

    def do_POST(self):
        self._answer(self.rfile.read(int(self.headers["Content-Length"])).decode())

    def _answer(self, form):
        address, site = urlsplit(self.path), self.server.site
        request = Request(address.path, dict(parse_qsl(form or address.query)), dict(self.headers))
        reply = site.reply_to(request)
        site.requests.append(request)
        site.statuses.append(reply.status)
        self.close_connection = True
        if reply.silent:
            self.server.stopping.wait()
            return
        with suppress(ConnectionError):
            self._send(reply)

    def _send(self, reply):
        self.send_response(reply.status)
        for name, value in (reply.headers | {"Transfer-Encoding": "chunked", "Connection": "close"}).items():
            self.send_header(name, value)
        self.end_headers()
        if reply.status == 304:
            return
        for line in reply.body.splitlines(keepends=True):
            self.wfile.write(b"%x\r\n%s\r\n" % (len(line), line))
        if not reply.cut:
            self.wfile.write(b"0\r\n\r\n")

    def log_message(self, *_):
        """Requests are kept in `FakeSite.requests`, off the terminal."""

"""A real `elocoach serve` with its workers, and the steps that browser tests share."""

import os
import subprocess
import sys
import uuid
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import psycopg
import requests

from elocoach.front_end import fetch_libraries
from tests.servers import free_port, wait_for

BROWSER_ENGINE = Path(__file__).parents[1] / ".tools" / "browser-engine"
"""`./run test` fetches it."""
PASSWORD = "rook-and-pawn-9"


class LiveSite:
    """Embedded, or on a database of its own with Celery workers when the tests run on Postgres and Redis."""

    def __init__(self, folder, workers=2, **environment):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.log = folder / "serve.log"
        self.workers = workers
        nowhere = f"http://127.0.0.1:{free_port()}"
        self.environment = {
            **os.environ,
            "ELOCOACH_DATA": str(folder),
            "DJANGO_SETTINGS_MODULE": "elocoach.settings",
            "ELOCOACH_WEB_PROCESSES": "1",
            "ELOCOACH_IDLE_SECONDS": "600",
            "ELOCOACH_DEMO": "off",
            "ELOCOACH_BROWSER_ENGINE": str(BROWSER_ENGINE) if BROWSER_ENGINE.exists() else "off",
            "LICHESS_URL": nowhere,
            "CHESSCOM_URL": nowhere,
            **own_servers(),
            **environment,
        }

    def __enter__(self):
        fetch_libraries()
        command = ["-m", "elocoach", "serve", "--port", str(self.port), "--workers", str(self.workers)]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, *command], env=self.environment, stdout=log, stderr=subprocess.STDOUT
            )
        try:
            wait_for(self._answers, what="the site")
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *exc_info):
        self.process.terminate()
        self.process.wait()

    def run(self, code):
        """Python, in a process of its own, on this site's database. Returns what it prints."""
        command = [sys.executable, "-c", f"import django; django.setup()\n{code}"]
        root = Path(__file__).parents[1]
        return subprocess.check_output(command, env=self.environment, cwd=root, text=True)

    def _answers(self):
        assert self.process.poll() is None, self.log.read_text()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=5).ok


_redis_databases = cycle(range(1, 16))


def own_servers():
    if not (url := os.environ.get("DATABASE_URL")):
        return {}
    name = f"live_{uuid.uuid4().hex}"
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name}")
    return {
        "DATABASE_URL": f"{url.rpartition('/')[0]}/{name}",
        "REDIS_URL": f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{next(_redis_databases)}",
    }


def sign_up(page, username=None):
    username = username or f"player{uuid.uuid4().hex[:8]}"
    page.goto("/accounts/signup/")
    page.fill("[name=username]", username)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    page.press("[name=password2]", "Enter")
    page.wait_for_url(f"**/players/{username}/")
    return username


def sign_in(page, username):
    page.goto("/accounts/login/")
    page.fill("[name=login]", username)
    page.fill("[name=password]", PASSWORD)
    page.press("[name=password]", "Enter")
    page.wait_for_url(f"**/players/{username}/")


def square(page, name):
    """The middle of a square of the page's first board, in the page's coordinates."""
    board = page.locator("chess-board").first
    board.scroll_into_view_if_needed()
    box = board.bounding_box()
    column, row = "abcdefgh".index(name[0]), 8 - int(name[1])
    if board.get_attribute("flipped") is not None:
        column, row = 7 - column, 7 - row
    return box["x"] + (column + 0.5) * box["width"] / 8, box["y"] + (row + 0.5) * box["width"] / 8


def type_move(page, text):
    page.wait_for_selector("chess-board[playable]")
    page.fill("#typed", text)
    page.press("#typed", "Enter")


def in_view(page, selector):
    """Whether all of it shows without scrolling."""
    box, screen = page.locator(selector).first.bounding_box(), page.viewport_size
    bottom = box["y"] + page.evaluate("scrollY") + box["height"]
    return box["x"] >= 0 and box["x"] + box["width"] <= screen["width"] and bottom <= screen["height"]


def click_move(page, uci):
    page.wait_for_selector("chess-board[playable]")
    page.mouse.click(*square(page, uci[:2]))
    page.mouse.click(*square(page, uci[2:4]))

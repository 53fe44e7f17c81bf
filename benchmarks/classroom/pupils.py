"""A class of simulated pupils, each signed in as a browser would be."""

import json
import statistics
import uuid
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import requests
from websockets import Origin
from websockets.sync.client import connect

from accounts.classes import create_class
from accounts.managed import create_managed
from accounts.models import Classroom, User
from benchmarks.load.visits import signed_in
from games.pgn import write_game
from games.record import GameRecord


def new_class(size: int) -> Classroom:
    coach = User.objects.create_user(f"coach{uuid.uuid4().hex[:6]}")
    classroom = create_class(coach, "Simulated class")
    create_managed(coach, classroom, [f"Pupil {place}" for place in range(size)])
    return classroom


def browser_of(site: str, user: User) -> requests.Session:
    session = signed_in(user.username)
    session.get(f"{site}/analysis/", timeout=60).raise_for_status()
    session.headers["X-CSRFToken"] = session.cookies["csrftoken"]
    return session


def browsers_of(site: str, classroom: Classroom) -> list[requests.Session]:
    return [browser_of(site, row.student) for row in classroom.memberships.all()]


@contextmanager
def listening(site: str, browser: requests.Session, topic: str) -> Iterator[Iterator[Any]]:
    """The states of a topic, as a page's socket gets them."""
    cookie = {"Cookie": f"sessionid={browser.cookies['sessionid']}"}
    with connect(f"ws{site[4:]}/push/", origin=Origin(site), additional_headers=cookie, proxy=None) as socket:
        socket.send(f"+{topic}")
        yield (message["state"] for message in map(json.loads, socket) if message)


def start_reviews(site: str, games: Sequence[GameRecord]) -> None:
    """Keep the reviews' workers busy: one more player brings these games, all as losses."""
    browser = browser_of(site, User.objects.create_user(f"player{uuid.uuid4().hex[:6]}"))
    lost = (
        replace(game, white="Player", black=f"Opponent {at}", result="0-1") for at, game in enumerate(games)
    )
    file = {"file": ("games.pgn", "".join(map(write_game, lost)))}
    browser.post(f"{site}/api/v1/imports/", files=file).raise_for_status()


def report(title: str, seconds: Sequence[float]) -> None:
    median, p95 = (1000 * statistics.quantiles(seconds, n=20)[cut] for cut in (9, 18))
    print(f"{title}: median {median:.0f} ms, p95 {p95:.0f} ms ({len(seconds)} timed)")

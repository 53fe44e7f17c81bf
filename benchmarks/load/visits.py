"""Timing pages, and a newcomer's wait, over HTTP on loopback."""

import statistics
import time
import uuid
from collections.abc import Sequence
from pathlib import Path

import requests
from django.test import Client

from accounts.models import User
from accounts.tokens import create_token
from coaching.models import Review


def signed_in(username: str) -> requests.Session:
    client, session = Client(), requests.Session()
    client.force_login(User.objects.get(username=username))
    session.cookies.update({name: cookie.value for name, cookie in client.cookies.items()})
    return session


def time_pages(title: str, visits: Sequence[tuple[requests.Session, str]], expected: str) -> None:
    """Time some pages. The first few visits only warm the web processes up."""
    reviews, times = Review.objects.count(), []
    for session, url in [*visits[:6], *visits]:
        began = time.perf_counter()
        page = session.get(url, timeout=60).text
        times.append(1000 * (time.perf_counter() - began))
        if expected not in page:
            raise SystemExit(f"{url} does not say {expected!r}.")
    median, p95 = (statistics.quantiles(times[6:], n=20)[cut] for cut in (9, 18))
    done = Review.objects.count() - reviews
    print(
        f"{title}: median {median:.0f} ms, p95 {p95:.0f} ms ({len(visits)} visits, {done} reviews meanwhile)"
    )


def time_newcomer(site: str, archive: Path) -> None:
    player = User.objects.create_user(f"newcomer{uuid.uuid4().hex[:6]}")
    session, token = signed_in(player.username), create_token(player, "Benchmark")
    began = time.perf_counter()
    upload = {"file": (archive.name, archive.read_bytes())}
    requests.post(
        f"{site}/api/v1/imports/", files=upload, headers={"Authorization": f"Bearer {token}"}
    ).raise_for_status()
    while 'class="worth"' not in session.get(f"{site}/players/{player.username}/", timeout=60).text:
        if time.perf_counter() - began > 600:
            raise SystemExit("The newcomer had no card after ten minutes.")
        time.sleep(1)
    print(f"A newcomer's first card: {time.perf_counter() - began:.0f} s")
    player.delete()

"""Timing pages, and a newcomer's wait, over HTTP on loopback."""

import statistics
import time
import uuid
from collections import defaultdict
from pathlib import Path

import requests
from django.test import Client

from accounts.models import User
from accounts.personal_data import delete_account
from accounts.tokens import create_token
from benchmarks.load.pages import Page, coachs_pages, players_pages
from coaching.models import Review

WARMING_VISITS = 4
"""These load templates and open connections in the web processes, and are not counted."""


def signed_in(username: str) -> requests.Session:
    client, session = Client(), requests.Session()
    client.force_login(User.objects.get(username=username))
    session.cookies.update({name: cookie.value for name, cookie in client.cookies.items()})
    return session


def time_every_page(site: str, visits: int) -> None:
    """Print each page's median and 95th percentile. Each visit by an ordinary player is another player's."""
    ordinary = list(User.objects.filter(username__startswith="player").order_by("pk"))
    chosen = [ordinary[place * len(ordinary) // visits] for place in range(visits)]
    largest, coach = (User.objects.get(username=name) for name in ("largest", "coach"))
    visitors = {
        "ordinary players": [(signed_in(one.username), players_pages(one)) for one in chosen],
        "the largest account": [(signed_in("largest"), players_pages(largest))] * visits,
        "the coach": [(signed_in("coach"), coachs_pages(coach))] * visits,
    }
    for title, own in visitors.items():
        reviews, times = Review.objects.count(), defaultdict(list)
        for session, pages in [*own[:1] * WARMING_VISITS, *own]:
            for page in pages:
                times[page.title].append(_milliseconds(session, site, page))
        print(f"\n| Pages of {title} | Median | 95th percentile |\n|---|---|---|")
        for name, taken in times.items():
            cuts = statistics.quantiles(taken[WARMING_VISITS:], n=20, method="inclusive")
            print(f"| {name} | {cuts[9]:.0f} ms | {cuts[18]:.0f} ms |")
        print(f"{visits} visits to each; {Review.objects.count() - reviews} reviews meanwhile", flush=True)


def _milliseconds(session: requests.Session, site: str, page: Page) -> float:
    began = time.perf_counter()
    reply = session.get(site + page.path, timeout=60)
    taken = 1000 * (time.perf_counter() - began)
    if not reply.ok or page.shows not in reply.text:
        raise SystemExit(f"{page.path} does not show {page.shows!r}.")
    return taken


def time_newcomer(site: str, archive: Path) -> None:
    player = User.objects.create_user(f"newcomer{uuid.uuid4().hex[:6]}")
    session, token = signed_in(player.username), create_token(player, "Benchmark")
    began = time.perf_counter()
    upload = {"file": (archive.name, archive.read_bytes())}
    requests.post(
        f"{site}/api/v1/imports/", files=upload, headers={"Authorization": f"Bearer {token}"}
    ).raise_for_status()
    while "Worth up to" not in session.get(f"{site}/players/{player.username}/", timeout=60).text:
        if time.perf_counter() - began > 600:
            raise SystemExit("The newcomer had no card after ten minutes.")
        time.sleep(1)
    print(f"A newcomer's first card: {time.perf_counter() - began:.0f} s")
    delete_account(player)

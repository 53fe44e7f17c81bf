"""Everyone follows a live lesson, while the coach moves every two seconds and another student opens pages."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import chess
import requests

from accounts.models import Classroom, User
from benchmarks.classroom.pupils import browser_of, browsers_of, report
from games.record import GameRecord
from teaching.group import Group
from teaching.lessons.chapter_tree import composed
from teaching.lessons.editing import create_lesson
from teaching.lessons.study_pgn import NewChapter
from teaching.live.leading import start_teaching

MOVE_SECONDS, PAGE_SECONDS = 2, 0.25
LOOK_SECONDS = 0.45
"""The time between a follower's looks, as in static/js/live.js."""


def run(site: str, classroom: Classroom, games: Sequence[GameRecord], seconds: int) -> None:
    coach, moves = classroom.coaches.get(), games[0].moves[: seconds // MOVE_SECONDS]
    lesson = create_lesson(coach, "Simulated", [NewChapter("", composed(chess.STARTING_FEN, line=moves))])
    address = f"{site}/api/v1/live/{start_teaching(lesson, Group(coach, classroom)).key}/"
    browsers, leader = browsers_of(site, classroom), browser_of(site, coach)
    pupil = User.objects.filter(memberships__classroom=classroom)[0]
    pages = [
        (browser_of(site, coach), f"{site}/students/"),
        (browser_of(site, pupil), f"{site}/players/{pupil.username}/"),
    ]
    made: list[float] = []
    with ThreadPoolExecutor(len(browsers) + 1) as pool:
        following = [pool.submit(_follow, browser, address, made) for browser in browsers]
        visiting = pool.submit(_visit, pages, time.monotonic() + MOVE_SECONDS * len(moves))
        for count in range(1, len(moves) + 1):
            time.sleep(MOVE_SECONDS * random.uniform(0.75, 1.25))
            made.append(time.perf_counter())
            leader.post(f"{address}lead/", json={"moves": moves[:count]}).raise_for_status()
        leader.delete(f"{address}lead/").raise_for_status()
    report(
        f"A move reaches one of {len(browsers)} followers",
        [wait for one in following for wait in one.result()],
    )
    report("The dashboard or a Coaching tab, meanwhile", visiting.result())


def _follow(browser: requests.Session, address: str, made: Sequence[float]) -> list[float]:
    waits: list[float] = []
    state = browser.post(address, json={}).json()
    while state["mode"] != "ended":
        time.sleep(LOOK_SECONDS)
        reply = browser.get(address, params={"version": state["version"]})
        reply.raise_for_status()
        state = reply.json() if reply.content else state
        waits += [time.perf_counter() - moment for moment in made[len(waits) : len(state["board"]["moves"])]]
    return waits


def _visit(pages: Sequence[tuple[requests.Session, str]], until: float) -> list[float]:
    waits: list[float] = []
    while time.monotonic() < until:
        time.sleep(PAGE_SECONDS)
        browser, address = pages[len(waits) % len(pages)]
        began = time.perf_counter()
        browser.get(address).raise_for_status()
        waits.append(time.perf_counter() - began)
    return waits

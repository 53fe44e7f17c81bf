"""Half of the class play each other and half follow a live lesson, while someone opens other pages."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import chess
import requests

from accounts.models import Classroom, User
from benchmarks.classroom.pupils import browser_of, browsers_of, listening, report
from games.record import GameRecord
from teaching.group import Group
from teaching.lessons.chapter_tree import composed
from teaching.lessons.editing import create_lesson
from teaching.lessons.study_pgn import NewChapter
from teaching.live.leading import start_teaching

MOVE_SECONDS, PAGE_SECONDS = 3, 0.25
"""Between the moves of each game and of the lesson, and between pages."""


def run(site: str, classroom: Classroom, games: Sequence[GameRecord], seconds: int) -> None:
    coach, plies = classroom.coaches.get(), seconds // MOVE_SECONDS
    moves = games[0].moves[:plies]
    lesson = create_lesson(coach, "Simulated", [NewChapter("", composed(chess.STARTING_FEN, line=moves))])
    key = start_teaching(lesson, Group(coach, classroom)).key
    address, leader = f"{site}/api/v1/live/{key}/", browser_of(site, coach)
    pupils, browsers = [row.student for row in classroom.memberships.all()], browsers_of(site, classroom)
    followers, seats = browsers[: len(games)], range(len(games), len(browsers) - 1, 2)
    boards = [_begin(site, browsers[at], browsers[at + 1], pupils[at + 1]) for at in seats]
    for follower in followers:
        follower.post(address, json={}).raise_for_status()
    pages = [
        (browser_of(site, coach), f"{site}/students/"),
        (browser_of(site, pupils[0]), f"{site}/players/{pupils[0].username}/"),
    ]
    made: list[float] = []
    with ThreadPoolExecutor(len(browsers)) as pool:
        following = [pool.submit(_follow, site, browser, f"lesson:{key}", made) for browser in followers]
        playing = [
            pool.submit(_play, site, browsers[at : at + 2], board, game.moves[:plies])
            for at, board, game in zip(seats, boards, games, strict=False)
        ]
        visiting = pool.submit(_visit, pages, time.monotonic() + seconds)
        for count in range(1, len(moves) + 1):
            _think()
            made.append(time.perf_counter())
            leader.post(f"{address}lead/", json={"moves": moves[:count]}).raise_for_status()
        leader.delete(f"{address}lead/").raise_for_status()
    report(
        f"A move reaches the opponent in one of {len(boards)} games",
        [s for one in playing for s in one.result()],
    )
    report(
        f"A move reaches one of {len(followers)} followers", [s for one in following for s in one.result()]
    )
    report("The dashboard or a Coaching tab, meanwhile", visiting.result())


def _think() -> None:
    time.sleep(MOVE_SECONDS * random.uniform(0.5, 1.5))


def _begin(site: str, white: requests.Session, black: requests.Session, opponent: User) -> int:
    terms = {"opponent": opponent.username, "colour": "white", "base": 900, "increment": 10}
    game: int = white.post(f"{site}/api/v1/play/", json=terms).json()["id"]
    black.post(f"{site}/api/v1/play/{game}/accept/").raise_for_status()
    return game


def _play(site: str, sides: Sequence[requests.Session], game: int, moves: Sequence[str]) -> list[float]:
    waits = []
    with (
        listening(site, sides[0], f"game:{game}") as white,
        listening(site, sides[1], f"game:{game}") as black,
    ):
        for ply, move in enumerate(moves, 1):
            _think()
            sent, (mover, hearing) = time.perf_counter(), (sides[0], black) if ply % 2 else (sides[1], white)
            mover.post(
                f"{site}/api/v1/play/{game}/moves/", json={"ply": ply, "move": move}
            ).raise_for_status()
            next(state for state in hearing if len(state["moves"]) == ply)
            waits.append(time.perf_counter() - sent)
    return waits


def _follow(site: str, browser: requests.Session, topic: str, made: Sequence[float]) -> list[float]:
    waits: list[float] = []
    with listening(site, browser, topic) as states:
        for state in states:
            waits += [
                time.perf_counter() - moment for moment in made[len(waits) : len(state["board"]["moves"])]
            ]
            if state["mode"] == "ended":
                break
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

"""Each pupil makes a move every five seconds, and waits for the verdict and the reply."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import requests

from accounts.models import Classroom
from benchmarks.classroom.pupils import browsers_of, listening, report
from games.notation import board_at
from games.record import GameRecord

EVERY_SECONDS = 5
FIRST_PLY = 16


def run(site: str, classroom: Classroom, games: Sequence[GameRecord], seconds: int) -> None:
    browsers = browsers_of(site, classroom)[: len(games)]
    _reply_time(site, browsers[0], games[0], 0)
    began = time.monotonic()

    def play(place: int) -> list[float]:
        waits, dice = [], random.Random(place)
        for turn in range(seconds // EVERY_SECONDS):
            time.sleep(max(0, began + EVERY_SECONDS * (turn + dice.random()) - time.monotonic()))
            waits.append(_reply_time(site, browsers[place], games[place], FIRST_PLY + 2 * turn % 40))
        return waits

    with ThreadPoolExecutor(len(browsers)) as pool:
        waits = [wait for own in pool.map(play, range(len(browsers))) for wait in own]
    report(f"A reply at one of {len(browsers)} boards", waits)


def _reply_time(site: str, browser: requests.Session, game: GameRecord, ply: int) -> float:
    """The time of the dearest reply: a reason, the share of players who choose the move, and a human-like
    move."""
    question = {"fen": board_at(game, ply).fen(), "moves": [game.moves[ply]]}
    began = time.perf_counter()
    reply = browser.post(f"{site}/api/v1/trials/", json=question | {"rating": 1200, "opponent_rating": 1200})
    reply.raise_for_status()
    with listening(site, browser, f"trial:{reply.json()['key']}") as states:
        state = next(state for state in states if state["answer"])
    if "error" in state["answer"]:
        raise SystemExit(state["answer"]["error"])
    return time.perf_counter() - began

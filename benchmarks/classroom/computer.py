"""Each pupil plays the computer, with a move every five seconds."""

import random
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import chess
import requests

from accounts.models import Classroom
from benchmarks.classroom.pupils import browsers_of, listening, report
from games.notation import board_after
from games.record import GameRecord

EVERY_SECONDS = 5


def run(site: str, classroom: Classroom, games: Sequence[GameRecord], seconds: int) -> None:
    browsers = browsers_of(site, classroom)[: len(games)]
    _play(site, browsers[0], games[0], 1)
    with ThreadPoolExecutor(len(browsers)) as pool:
        played = pool.map(
            lambda browser, game: _play(site, browser, game, seconds // EVERY_SECONDS), browsers, games
        )
        report(
            f"The computer's reply to one of {len(browsers)} pupils", [wait for own in played for wait in own]
        )


def _play(site: str, browser: requests.Session, game: GameRecord, turns: int) -> list[float]:
    """From move 9 of a real game, with random moves."""
    terms = {
        "opponent_rating": 1000,
        "colour": "white",
        "base": 900,
        "increment": 10,
        "moves": game.moves[:16],
    }
    state, dice = browser.post(f"{site}/api/v1/play/", json=terms).json(), random.Random(game.index)
    address, waits, began = f"{site}/api/v1/play/{state['id']}/", [], time.monotonic()
    with listening(site, browser, f"game:{state['id']}") as states:
        for turn in range(turns):
            time.sleep(max(0, began + EVERY_SECONDS * (turn + dice.random()) - time.monotonic()))
            move = dice.choice(list(board_after(chess.STARTING_FEN, state["moves"]).legal_moves))
            ply, sent = len(state["moves"]) + 1, time.perf_counter()
            browser.post(f"{address}moves/", json={"ply": ply, "move": move.uci()}).raise_for_status()
            state = next(one for one in states if len(one["moves"]) > ply or one["result"] != "*")
            waits.append(time.perf_counter() - sent)
            if state["result"] != "*":
                break
    return waits

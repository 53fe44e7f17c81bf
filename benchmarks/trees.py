"""The tree reader's time on awkward text as it grows, and the uses of a lesson of nearly 1 MB.

    python -m benchmarks.trees

Times are CPU time, so other work on the machine matters little.
"""

import gc
import io
import random
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import Any

import chess
import chess.pgn
from django.test import Client

from benchmarks.scratch import use_database_in
from games.pgn.tree_file import open_text

REPEATED = {
    "open braces": "{ ",
    "open brackets": "(1. d4 ",
    "variations": "(1. d4 d5) ",
    "comments": "{a}\n",
    "commands": "[%a ",
    "signs": "+- ",
    "words": "word ",
    "one line": "Nf6 Nf3 Ng8 Ng1 ",
    "tags": '\n[Event "a"]',
}
SIZES = (100_000, 400_000)
CHAPTERS, MOVES, LONGEST = 56, 2650, 120
FOLLOWERS = 60


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    with suppress(ValueError):
        work()
    return time.process_time() - began


def read_all(text: str) -> object:
    return list(open_text(text).trees())


def random_chapter(dice: random.Random) -> str:
    game, board, count = chess.pgn.Game(), chess.Board(), 0
    node: chess.pgn.GameNode = game
    while count < MOVES:
        moves = [move for move in board.legal_moves if not node.has_variation(move)]
        if moves and len(board.move_stack) < LONGEST:
            board.push(move := dice.choice(moves))
            node, count = node.add_variation(move), count + 1
            continue
        for _ in range(min(len(board.move_stack), dice.randint(5, 60))):
            board.pop()
            node = node.parent or game
    return f"{game}\n\n"


def time_a_lesson() -> None:
    dice = random.Random(1)
    study = "".join(random_chapter(dice) for _ in range(CHAPTERS)).encode()
    coach = import_module("accounts.models").User.objects.create(username="coach")
    importing = import_module("teaching.lessons.importing")
    gc.freeze()
    print(f"A lesson of {len(study) // 1000} kB and {CHAPTERS * MOVES:,} moves")
    report("Its upload", partial(importing.import_lesson, coach, "a", io.BytesIO(study)))
    lesson, client = coach.lessons.get(), Client(SERVER_NAME="localhost")
    report("The job that reads it", partial(importing.read_waiting_study, lesson.pk))
    client.force_login(coach)
    client.get("/lessons/")
    for page in ("", "worksheet/", "pgn/"):
        report(f"/lessons/ID/{page}", partial(client.get, f"/lessons/{lesson.pk}/{page}"))
    time_answers(lesson)


def time_answers(lesson: Any) -> None:
    classroom = import_module("accounts.classes").create_class(lesson.coach, "Simulated")
    names = [f"Pupil {number}" for number in range(FOLLOWERS)]
    import_module("accounts.managed").create_managed(lesson.coach, classroom, names)
    leading, play = import_module("teaching.live.leading"), import_module("teaching.live.attending").play
    live = leading.start_teaching(lesson, import_module("teaching.group").Group(lesson.coach, classroom))
    leading.lead(live, mode="asking")
    fen, pupils = live.board["fen"], list(lesson.coach.managed.all())
    move = next(iter(chess.Board(fen).legal_moves)).uci()
    report(f"{FOLLOWERS} answers to one question", lambda: [play(one, live, fen, move) for one in pupils])


def report(name: str, work: Callable[[], object]) -> None:
    began = time.process_time()
    work()
    print(f"{name}: {time.process_time() - began:.2f} s")


def main() -> None:
    for name, piece in REPEATED.items():
        times = (seconds(partial(read_all, "1. e4 " + piece * (size // len(piece)))) for size in SIZES)
        print(
            f"{name:<14}",
            *(f"{one:.3f} s at {size // 1000} kB" for one, size in zip(times, SIZES, strict=True)),
        )
    with tempfile.TemporaryDirectory() as folder:
        use_database_in(folder)
        time_a_lesson()


if __name__ == "__main__":
    main()

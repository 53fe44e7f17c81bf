"""The tree reader's time on awkward text as it grows, and on a lesson of nearly 1 MB.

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

import chess
import chess.pgn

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
    importing = partial(
        import_module("teaching.lessons.editing").import_lesson, coach, "a", io.BytesIO(study)
    )
    gc.freeze()
    print(f"A lesson of {len(study) // 1000} kB and {CHAPTERS * MOVES:,} moves: {seconds(importing):.2f} s")
    lesson = coach.lessons.get()
    exercise_of = import_module("teaching.lessons.chapter_tree").exercise_of
    plies = import_module("teaching.views.lessons").SHOWN_PLIES
    shown = seconds(lambda: [exercise_of(one.pgn, plies).line for one in lesson.chapters.all()])
    export = seconds(lambda: import_module("teaching.lessons.study_pgn").study_pgn(lesson))
    print(f"Reading it for its page: {shown:.2f} s. Its export: {export:.2f} s")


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

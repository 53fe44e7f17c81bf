"""What each awkward input costs at its usual size and at ten times it.

    python -m benchmarks.bounds [ROW...]

Times are CPU time, so other work on the machine matters little. "Write" is the longest transaction, during
which SQLite takes no other. Memory is the process's peak so far, so run a row alone to have its own.
"""

import datetime as dt
import gc
import gzip
import io
import random
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from importlib import import_module
from itertools import count
from typing import Any
from unittest.mock import patch

import chess
import chess.pgn
from django.db import connection
from django.test import Client
from django.utils import timezone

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
NUMBERS = count()
MB_IN_RSS = 2**20 if sys.platform == "darwin" else 2**10


def report(name: str, work: Callable[[], Any]) -> Any:
    """Print what the work cost, and give its result."""
    writes, switch = [0.0], connection.set_autocommit

    def timing(autocommit: bool, **options: bool) -> None:
        if autocommit:
            writes[-1] = time.process_time() - writes[-1]
        else:
            writes.append(time.process_time())
        switch(autocommit, **options)

    with patch.object(connection, "set_autocommit", timing):
        began = time.process_time()
        result = work()
        took = time.process_time() - began
    memory = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // MB_IN_RSS
    status = getattr(result, "status_code", "")
    print(f"  {name:<44} {took:6.2f} s, write {max(writes):5.2f} s, {memory} MB  {status}", flush=True)
    return result


def run_jobs(queue: str = "imports") -> None:
    while import_module("jobs.worker").run_next(queue):
        pass


def new_coach(pupils: int = 0) -> tuple[Any, Any, Client]:
    """A coach, their class, and a client that is signed in as them."""
    coach = import_module("accounts.models").User.objects.create(username=f"coach{next(NUMBERS)}")
    classroom = import_module("accounts.classes").create_class(coach, "Simulated")
    if pupils:
        names = [f"Pupil {number}" for number in range(pupils)]
        import_module("accounts.managed").create_managed(coach, classroom, names)
    import_module("elocoach.pipeline").refresh_repertoire(coach.pk)
    client = Client(SERVER_NAME="localhost")
    client.force_login(coach)
    return coach, classroom, client


def random_tree(seed: int, moves: int, longest: int, back: tuple[int, int] = (5, 60)) -> str:
    """Random lines of `longest` plies, each of which branches off some plies `back` in the one before."""
    dice, game, board = random.Random(seed), chess.pgn.Game(), chess.Board()
    node: chess.pgn.GameNode = game
    while moves:
        fresh = [move for move in board.legal_moves if not node.has_variation(move)]
        if fresh and len(board.move_stack) < longest:
            board.push(move := dice.choice(fresh))
            node, moves = node.add_variation(move), moves - 1
            continue
        for _ in range(min(len(board.move_stack), dice.randint(*back))):
            board.pop()
            node = node.parent or game
    return f"{game}\n\n"


def random_games(games: int, names: Callable[[int], tuple[str, str]], boards: int) -> bytes:
    """Games of 40 moves, of which 50 differ."""
    moves = [random_tree(seed, 80, 80).split("\n\n")[1].partition("(")[0].rstrip(" *") for seed in range(50)]
    tags = '[Event "Cup"]\n[Date "2024.03.01"]\n[Round "{}"]\n[White "{}"]\n[Black "{}"]\n[Result "1-0"]\n\n'
    return "".join(
        f"{tags.format(1 + at // boards, *names(at))}{moves[at % 50]} 1-0\n\n" for at in range(games)
    ).encode()


def repeated_text(times: int) -> None:
    def read_all(text: str) -> None:
        with suppress(ValueError):
            list(open_text(text).trees())

    for name, piece in REPEATED.items():
        text = "1. e4 " + piece * (20_000 * times // len(piece))
        report(f"{len(text) // 1000} kB of {name}", partial(read_all, text))


def lesson(times: int) -> None:
    coach, _classroom, client = new_coach()
    study = (random_tree(1, 2650, 120) * 5 * times).encode()
    sent = {"file": io.BytesIO(study)}
    report(f"upload of {len(study) // 1000} kB", lambda: client.post("/api/v1/lessons/imports/", sent))
    report("its job", run_jobs)
    made = coach.lessons.get()
    for page in ("", "worksheet/"):
        report(f"/lessons/ID/{page}", partial(client.get, f"/lessons/{made.pk}/{page}"))
    client.patch(f"/api/v1/lessons/{made.pk}/", {"title": 'A "] [ title'}, "application/json")
    export = report('export, with "] [ in the title', partial(client.get, f"/lessons/{made.pk}/pgn/"))
    again = {"file": io.BytesIO(export.getvalue())}
    report("that export's upload", partial(client.post, "/api/v1/lessons/imports/", again))
    report("its job", run_jobs)
    assert [one.chapters.count() for one in coach.lessons.all()] == [5 * times] * 2
    patched = {"pgn": "1. e4 {" + "word " * 19_000 * times + "}"}
    address = f"/api/v1/chapters/{made.chapters.first().pk}/"
    report(
        f"a chapter patched with {95 * times} kB", partial(client.patch, address, patched, "application/json")
    )


def ask_everyone(times: int) -> None:
    coach, classroom, client = new_coach(6 * times)
    client.post("/api/v1/lessons/imports/", {"file": io.BytesIO(random_tree(1, 2650, 120).encode())})
    leading, play = import_module("teaching.live.leading"), import_module("teaching.live.attending").play
    live = leading.start_teaching(
        coach.lessons.get(), import_module("teaching.group").Group(coach, classroom)
    )
    leading.lead(live, mode="asking")
    fen, pupils = live.board["fen"], list(coach.managed.all())
    move = next(iter(chess.Board(fen).legal_moves)).uci()
    report(f"{len(pupils)} answers to a long chapter", lambda: [play(one, live, fen, move) for one in pupils])


def opponent(times: int) -> None:
    coach, _classroom, client = new_coach()
    games, page = 300 * times, f"/players/{coach.username}/openings/opponent/"
    text = random_games(games, lambda at: ("Rival", f"Other {at}") if at % 2 else (f"Other {at}", "Rival"), 1)
    sent = {"name": "Rival", "file": io.BytesIO(gzip.compress(text))}
    reply = report(f"upload of {games} games, gzipped", partial(client.post, page, sent))
    report("its job", run_jobs)
    assert report("its page", partial(client.get, reply.url)).text.count(f"From {games:,} games")
    packed = {"name": "Rival", "file": io.BytesIO(gzip.compress(b"{ " * 2_500_000 * times))}
    report(f"upload that unpacks to {5 * times} MB of braces", partial(client.post, page, packed))
    report("its job", run_jobs)


def repertoire(times: int) -> None:
    coach, _classroom, client = new_coach()
    text = random_tree(1, 1700 * times, 29, (8, 28))
    sent = {"colour": "white", "action": "import", "pgn": text}
    report(f"import of {len(text) // 1000} kB", partial(client.post, "/repertoire/", sent))
    report("its job", run_jobs)
    page = f"/players/{coach.username}/openings/?colour=white&moves="
    report(f"its page, with {coach.kept_repertoires.get().lines.count()} lines", partial(client.get, page))


def tournament(times: int) -> None:
    _coach, classroom, client = new_coach(40)
    text = random_games(
        200 * times, lambda at: (f"Pupil {at % 20}", f"Pupil {20 + (at + at // 20) % 20}"), 20
    )
    for name in (f"upload of {200 * times} games", "the same again"):
        sent = {"file": io.BytesIO(text), "for_ladder": "on"}
        reply = report(name, partial(client.post, f"/classes/{classroom.pk}/tournaments/", sent))
        report("its job", run_jobs)
    report("its page", partial(client.get, reply.url))
    assert classroom.matches.count() == 200 * times


def saved_lines(times: int) -> None:
    coach, _classroom, client = new_coach()
    client.post("/add/board/", {"moves": "e2e4", "colour": "white", "result": "1-0", "date": "2024-03-01"})
    game, moves = coach.games.get(), 299 * times
    sent = {"pgn": f"1. e4 ({random_tree(1, moves, 120).split(chr(10) * 2)[1].rstrip(' *')})"}
    address = f"/api/v1/games/{game.pk}/variations/"
    report(f"saving {moves} moves", partial(client.put, address, sent, "application/json"))
    report("the game's page", partial(client.get, game.get_absolute_url()))


def expired_rows(times: int) -> None:
    session, past = import_module("django.contrib.sessions.models").Session, timezone.now() - dt.timedelta(1)
    session.objects.bulk_create(session(session_key=at, expire_date=past) for at in range(5000 * times))
    import_module("jobs.queue").enqueue("clear_expired", 0, None)
    report(f"clearing {5000 * times} sessions", partial(run_jobs, "models"))
    assert not session.objects.filter(expire_date=past).exists()


ROWS = (repeated_text, lesson, ask_everyone, opponent, repertoire, tournament, saved_lines, expired_rows)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        use_database_in(folder)
        new_coach()[2].get("/lessons/")
        gc.freeze()
        for row in ROWS:
            for times in (1, 10) if row.__name__ in sys.argv[1:] or not sys.argv[1:] else ():
                print(f"{row.__name__} × {times}")
                row(times)


if __name__ == "__main__":
    main()

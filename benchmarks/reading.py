"""Reading and importing speed beside python-chess's `read_game`, and peak memory as the file grows.

    python -m benchmarks.reading FILE

Times are CPU time, so other work on the machine matters little.
"""

import argparse
import gc
import math
import multiprocessing
import re
import resource
import shutil
import sys
import tempfile
import time
import uuid
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import chess.pgn

from benchmarks.scratch import use_database_in
from games.pgn import read_games
from games.pgn.limits import MB
from games.pgn.unpacking import chunks_of, plain_files


def count_ours(path: Path) -> int:
    return sum(1 for _ in read_games(path))


def count_python_chess(path: Path) -> int:
    with path.open(encoding="utf-8", errors="replace") as text:
        return sum(1 for _ in iter(lambda: chess.pgn.read_game(text), None))


def count_stored(path: Path) -> int:
    """All that follows an upload: finding the owner, looking for duplicates, and storing in SQLite."""
    importing, player = (
        import_module("games.importing"),
        import_module("accounts.models").User.objects.create(username=uuid.uuid4().hex),
    )
    source = importing.start_import(player.pk, path.name, [path.read_bytes()])
    while importing.run_import(source.pk):
        pass
    return int(player.games.count())


def games_a_second(count: Callable[[Path], int], path: Path, name: str) -> float:
    """The rate in the best of three runs."""
    seconds = math.inf
    for _ in range(3):
        began = time.process_time()
        games = count(path)
        seconds = min(seconds, time.process_time() - began)
    print(f"{name:<12}{games:>9,} games {seconds:>7.2f} s {games / seconds:>8,.0f} games/s")
    return games / seconds


def count_with_peak(path: Path) -> tuple[int, float]:
    """The games, and this process's peak resident memory in MB."""
    games = count_ours(path)
    status = Path("/proc/self/status")
    # On Linux, ru_maxrss starts from the peak of the process that started this one.
    if status.exists() and (peak := re.search(r"VmHWM:\s*(\d+) kB", status.read_text())):
        return games, int(peak[1]) / 1024
    return games, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (
        MB if sys.platform == "darwin" else 1024
    )


def unpack(source: Path, target: Path) -> None:
    """python-chess reads only plain text, so both readers are timed on that."""
    with source.open("rb") as packed, target.open("wb") as plain:
        for file in plain_files(packed):
            plain.writelines(chunks_of(file))
            plain.write(b"\n\n")


def report_memory(plain: Path, copies: int) -> None:
    grown = plain.with_name("grown.pgn")
    with grown.open("wb") as target:
        for _ in range(copies):
            with plain.open("rb") as source:
                shutil.copyfileobj(source, target)
    with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
        games, peak = fresh_process.apply(count_with_peak, (grown,))
    print(f"{grown.stat().st_size / MB:>8.1f} MB {games:>9,} games: peak memory {peak:.0f} MB")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="PGN, plain or compressed; one player's, to time an import")
    parser.add_argument("--copies", type=int, default=4, help="of the file in the larger memory run")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder) / "plain.pgn"
        unpack(options.file, plain)
        # The Rust reader imports NumPy on its first game, and python-chess's imports are not timed either.
        next(read_games(plain))
        ours = games_a_second(count_ours, plain, "read_games")
        theirs = games_a_second(count_python_chess, plain, "read_game")
        print(f"read_games is {ours / theirs:.1f} times as fast")
        use_database_in(folder)
        # A worker has loaded these before its first job.
        import_module("elocoach.pipeline")
        import_module("games.importing")
        gc.freeze()
        if stored := games_a_second(count_stored, plain, "whole import"):
            print(f"a whole import is {stored / theirs:.1f} times as fast")
        for copies in (1, options.copies):
            report_memory(plain, copies)


if __name__ == "__main__":
    main()

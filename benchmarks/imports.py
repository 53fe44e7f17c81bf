"""Hard imports, on SQLite: like games, many turns, and others writing behind a large upload.

python -m benchmarks.imports FILE
"""

import argparse
import gc
import sqlite3
import tempfile
import threading
import time
from collections.abc import Iterable
from contextlib import closing
from importlib import import_module
from itertools import repeat
from pathlib import Path

from benchmarks.scratch import use_database_in
from games.pgn.limits import MB

SCHOLARS_MATE = "\n1. e4 e5 2. Qh5 Nc6 3. Bc4 Nf6 4. Qxf7# 1-0\n\n"
WHAT_DIFFERS = {
    "address": '[Black "x"]\n[Site "https://lichess.org/g{0:07}"]\n',
    "opponent": '[Black "x{0}"]\n',
    "round": '[Black "x"]\n[Round "{0}"]\n',
}


def upload(chunks: Iterable[bytes]) -> int:
    users = import_module("accounts.models").User.objects
    player = users.create(username=f"player{users.count()}")
    return int(import_module("games.importing").start_import(player.pk, "games.pgn", chunks).pk)


def seconds_to_import(content: bytes) -> float:
    import_id, began = upload([content]), time.process_time()
    while import_module("jobs.owed").job_for("import", import_id):
        import_module("jobs.worker").run_next("imports")
    return time.process_time() - began


def longest_wait_behind(megabytes: int, database: Path) -> float:
    sending = threading.Thread(target=upload, args=[repeat(bytes(MB), megabytes)])
    sending.start()
    longest = 0.0
    with closing(sqlite3.connect(database, timeout=600, isolation_level=None)) as other:
        while sending.is_alive():
            began = time.monotonic()
            other.executescript("BEGIN IMMEDIATE; COMMIT")
            longest = max(longest, time.monotonic() - began)
            time.sleep(0.05)
    return longest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file", type=Path, help="one player's games")
    parser.add_argument("--megabytes", type=int, default=1000, help="of the large upload")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        use_database_in(folder)
        import_module("elocoach.serving").give_space_back()
        gc.freeze()
        for what, tags in WHAT_DIFFERS.items():
            for count in (200, 2000, 10_000):
                text = "".join(f'[White "me"]\n{tags.format(one)}{SCHOLARS_MATE}' for one in range(count))
                print(
                    f"{count:>6,} games that differ only in {what}: {seconds_to_import(text.encode()):.2f} s"
                )
        for label, seconds in (("one turn", 3600), ("a turn for each batch", -1)):
            vars(import_module("games.importing"))["TURN_SECONDS"] = seconds
            print(f"{options.file.name} in {label}: {seconds_to_import(options.file.read_bytes()):.2f} s")
        database = Path(folder) / "elocoach.sqlite3"
        wait = longest_wait_behind(options.megabytes, database)
        print(f"Longest wait behind {options.megabytes} MB: {wait:.2f} s")
        full = database.stat().st_size
        import_module("games.undoing").delete_import(import_module("games.models").Import.objects.first())
        left = database.stat().st_size
        print(f"The database: {full / MB:.0f} MB, and {left / MB:.0f} MB once that is deleted")


if __name__ == "__main__":
    main()

"""What the embedded site costs while nobody uses it, and how soon it then answers a move.

    python -m benchmarks.idle

It serves a new data folder, waits until the demo has been reviewed, opens some pages, and lets it rest.
Memory is the proportional set size, which counts a page that processes share once. Linux only.
"""

import argparse
import os
import socket
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

import chess
import psutil
import requests

PAGES = ("", "players/demo/", "players/demo/games/", "players/demo/openings/", "players/demo/style/")


def family(site: psutil.Process) -> list[psutil.Process]:
    return [site, *site.children(recursive=True)]


def cpu_seconds(site: psutil.Process) -> float:
    return float(sum(sum(one.cpu_times()[:4]) for one in family(site)))


def jobs_left(folder: str) -> int:
    with closing(sqlite3.connect(Path(folder) / "elocoach.sqlite3", timeout=60)) as database:
        return int(
            database.execute(
                "SELECT COUNT(*) FROM jobs_job WHERE state <> 'failed' AND player_id > 0"
            ).fetchone()[0]
        )


def report(label: str, site: psutil.Process, seconds: float) -> None:
    before = cpu_seconds(site)
    time.sleep(seconds)
    share = (cpu_seconds(site) - before) / seconds
    sizes = [one.memory_full_info().pss / 2**20 for one in family(site)]
    each = " + ".join(f"{size:.0f}" for size in sizes)
    print(f"{label}: {len(sizes)} processes, {sum(sizes):.0f} MB ({each}), {share:.2%} of a core", flush=True)


def time_a_move(url: str) -> float:
    began = time.monotonic()
    question = {"fen": chess.STARTING_FEN, "moves": ["e2e4"]}
    state = requests.post(f"{url}api/v1/trials/", json=question, timeout=60).json()
    while not state["answer"]:
        time.sleep(0.02)
        state = requests.get(f"{url}api/v1/trials/{state['key']}/", timeout=60).json()
    return time.monotonic() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seconds", type=float, default=60, help="of rest, and then of measuring")
    parser.add_argument("--no-demo", action="store_true", help="an empty site, which is ready sooner")
    options = parser.parse_args()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    url = f"http://127.0.0.1:{port}/"
    with tempfile.TemporaryDirectory() as folder:
        own = {"ELOCOACH_DATA": folder, "DATABASE_URL": "", "REDIS_URL": "", "ELOCOACH_BROWSER_ENGINE": "off"}
        own["ELOCOACH_DEMO"] = "off" if options.no_demo else "on"
        command = [sys.executable, "-u", "-m", "elocoach", "serve", "--port", str(port), "--workers", "2"]
        with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE) as server:
            try:
                assert server.stdout and server.stdout.readline(), "The site did not start."
                while jobs_left(folder):
                    time.sleep(2)
                for page in PAGES * 4:
                    requests.get(url + page, timeout=120)
                time.sleep(options.seconds)
                report("Idle", psutil.Process(server.pid), options.seconds)
                if not options.no_demo:
                    print(f"A tried move: {time_a_move(url):.2f} s at first, then {time_a_move(url):.2f} s")
                    report("After it", psutil.Process(server.pid), 10)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()

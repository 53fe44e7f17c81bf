"""The CPU time of a whole diagnosis: python -m benchmarks.diagnosis.cost ARCHIVE... [--beside CHECKOUT]

Each ARCHIVE is one player's games. CHECKOUT is another version's source, which is measured at the same time
on the same files, so that a machine whose speed varies treats both alike.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from benchmarks.diagnosis.archives import newest_games

HERE = Path(__file__).resolve().parent


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("archives", nargs="+", type=Path)
    parser.add_argument("--games", type=int, default=100, help="the newest so many of each archive")
    parser.add_argument("--beside", type=Path, metavar="CHECKOUT")
    options = parser.parse_args()
    checkouts = [HERE.parent.parent, *([options.beside.resolve()] if options.beside else [])]
    totals: list[Counter[tuple[str, int]]] = [Counter() for _ in checkouts]
    for archive in options.archives:
        costs = _costs(newest_games(archive, options.games), checkouts)
        print(archive.name, *(f"{cost.total():.1f} s" for cost in costs), sep="\t", flush=True)
        for total, cost in zip(totals, costs, strict=True):
            total.update(cost)
    count = len(options.archives)
    print(f"Seconds for {options.games} games, in Python + in the engine", *checkouts, sep="\t")
    for kind in sorted({kind for total in totals for kind, _part in total}):
        print(kind, *(f"{one[kind, 0] / count:.1f} + {one[kind, 1] / count:.1f}" for one in totals), sep="\t")
    print("In all", *(f"{total.total() / count:.1f}" for total in totals), sep="\t")
    if options.beside:
        print(f"Ratio: {totals[0].total() / totals[1].total():.2f}")


def _costs(games: bytes, checkouts: list[Path]) -> list[Counter[tuple[str, int]]]:
    with tempfile.NamedTemporaryFile(suffix=".pgn") as file:
        file.write(games)
        file.flush()
        runs = [
            subprocess.Popen(
                [sys.executable, "-P", HERE / "one_upload.py", file.name],
                env=os.environ | {"PYTHONPATH": str(checkout), "OMP_NUM_THREADS": "1"},
                stdout=subprocess.PIPE,
            )
            for checkout in checkouts
        ]
        found = [json.loads(run.communicate()[0]) for run in runs]
    return [
        Counter({(kind, part): parts[part] for kind, parts in one.items() for part in (0, 1)})
        for one in found
    ]


if __name__ == "__main__":
    main()

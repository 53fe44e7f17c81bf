"""Measure the reviewer: python -m benchmarks.review DATA [--part PART ...]

DATA holds analysed/rapid.pgn.zst (games with Lichess's evals), puzzles/puzzles.csv and puzzles/themed.csv
(Lichess puzzles) and positions/strategic.epd (the Strategic Test Suite). Every part uses the data that was
kept out of tuning. STOCKFISH_PATH chooses the engine. Only the scaling part needs a quiet machine.
"""

import argparse
from collections.abc import Callable
from functools import cache
from pathlib import Path

from benchmarks.review import causes, ceiling, decisive, driver, motifs, purposes, scans, workers
from benchmarks.review.losses import Loss, analysed_losses

DEFAULT_SIZES = {
    "decisive": 500,
    "causes": 300,
    "ceiling": 40,
    "baseline": 100,
    "hints": 100,
    "scan": 60,
    "driver": 15,
    "scaling": 30,
    "motifs": 400,
    "themes": 500,
    "purposes": 500,
}
"""Losses, or for the last three, positions."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=DEFAULT_SIZES, help="only this; may be repeated")
    parser.add_argument("--size", type=int, help="how many losses or positions, in place of the default")
    options = parser.parse_args()
    data = options.data

    @cache
    def losses() -> list[Loss]:
        return analysed_losses(data / "analysed" / "rapid.pgn.zst", held_out=True)

    parts: dict[str, Callable[[int], object]] = {
        "decisive": lambda size: decisive.report_reviews(losses()[:size]),
        "causes": lambda size: causes.report_with_evals(losses()[DEFAULT_SIZES["decisive"] :], size),
        "ceiling": lambda size: decisive.report("A million nodes", losses()[:size], ceiling.deep_ruling),
        "baseline": lambda size: decisive.report("Uniform search", losses()[:size], decisive.uniform),
        "hints": lambda size: decisive.report("With the file's evals", losses()[:size], decisive.hinted),
        "scan": lambda size: scans.report(losses()[:size]),
        "driver": lambda size: driver.report(losses()[:size]),
        "scaling": lambda size: workers.report(losses()[:size]),
        "motifs": lambda size: motifs.report(data / "puzzles" / "puzzles.csv", size),
        "themes": lambda size: motifs.report(data / "puzzles" / "themed.csv", size, motifs.DEEPER_THEMES),
        "purposes": lambda size: purposes.report(data / "positions" / "strategic.epd", size),
    }
    for part in options.part or parts:
        parts[part](options.size or DEFAULT_SIZES[part])


if __name__ == "__main__":
    main()

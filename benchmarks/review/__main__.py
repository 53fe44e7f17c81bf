"""Measure the reviewer: python -m benchmarks.review DATA [--part PART ...]

DATA holds analysed/lichess.pgn (games with Lichess's evals) and puzzles/puzzles.csv (Lichess puzzles).
STOCKFISH_PATH chooses the engine. Only the scaling part uses the wall clock and needs a quiet machine.
"""

import argparse
from pathlib import Path

from benchmarks.review import decisive, motifs, scans, workers
from benchmarks.review.cost import Rationed
from benchmarks.review.losses import analysed_losses
from engine.uci.stockfish import Stockfish

PARTS = ("decisive", "baseline", "hints", "scan", "motifs", "scaling")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--part", action="append", choices=PARTS, help="run only this part; may be repeated")
    parser.add_argument("--held-out", action="store_true", help="leave out the games used for tuning")
    parser.add_argument("--games", type=int, help="use only the first so many games")
    parser.add_argument("--puzzles", type=int, default=1000, help="how many held-out puzzles (default 1000)")
    parser.add_argument("--nodes", type=float, default=1.0, help="scale every search, for a slower engine")
    options = parser.parse_args()
    Rationed.part = options.nodes
    parts = options.part or PARTS
    losses = analysed_losses(options.data / "analysed" / "lichess.pgn")
    losses = [loss for loss in losses if loss.held_out or not options.held_out][: options.games]
    with Stockfish() as engine:
        print(f"{engine.name}, {len(losses)} losses")
    if "decisive" in parts:
        decisive.report("Review, ignoring the file's evals", losses, decisive.reviewed)
    if "baseline" in parts:
        decisive.report("Uniform search", losses, decisive.uniform)
    if "hints" in parts:
        decisive.report("Review, using the file's evals", losses, decisive.hinted)
    if "scan" in parts:
        scans.report(losses)
    if "motifs" in parts:
        motifs.report(options.data / "puzzles" / "puzzles.csv", options.puzzles)
    if "scaling" in parts:
        workers.report(losses)


if __name__ == "__main__":
    main()

"""Fit a version of Stockfish: python -m benchmarks.review.fit_engine GAMES

STOCKFISH_PATH chooses the engine. GAMES has Lichess's evals, and only its tuning losses are used. Choose the
least budget that agrees as often as 15.1 does, and write it into engine/uci/versions.py with the scale.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import chess
import numpy as np

from benchmarks.review import decisive
from benchmarks.review.losses import Loss, analysed_losses
from engine.chances import CAP, calibrated, win_chance
from engine.uci.stockfish import Stockfish
from engine.uci.versions import Fit

NODES = 24_000
LEARNT_FROM = 640
"""The tuning losses that the model of errors has seen."""
LEFT_TO_THE_MODEL = 1.6 / 1.25
"""By this method 15.1 gives 1.6. All is tuned to it at 1.25, and the model of errors supplies the rest."""
SCALES = np.arange(0.8, 2.01, 0.05).round(2).tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", type=Path)
    parser.add_argument("--positions", type=int, default=760)
    parser.add_argument("--losses", type=int, default=300)
    parser.add_argument("--budgets", type=float, nargs="*", default=[1, 0.5, 0.25])
    options = parser.parse_args()
    losses = analysed_losses(options.games, held_out=False)
    scale = round(best_scale(losses[LEARNT_FROM:][: options.positions]) / LEFT_TO_THE_MODEL, 2)
    for budget in options.budgets:
        fit = Fit(scale, budget)
        decisive.report(str(fit), losses[LEARNT_FROM:][: options.losses], decisive.reviewed, fit)


def best_scale(losses: Sequence[Loss]) -> float:
    """The scale that brings one position of each loss closest to its win chance by the file."""
    chance, pairs = random.Random(0), []
    with Stockfish() as engine:
        engine.fit = Fit(scale=1)
        for loss in losses:
            plies = [ply for ply, score in enumerate(loss.scores) if abs(score) < CAP]
            board, ply = chess.Board(), chance.choice(plies)
            for move in loss.game.moves[:ply]:
                board.push_uci(move)
            engine.new_game()
            score = engine.search(board, NODES)[0].score
            pairs.append((score if board.turn == loss.loser else -score, win_chance(loss.scores[ply])))
    errors = {
        scale: float(np.mean([abs(win_chance(calibrated(ours, scale)) - theirs) for ours, theirs in pairs]))
        for scale in SCALES
    }
    best = min(errors, key=errors.__getitem__)
    print(f"{engine.name}: a scale of {best} is off by {errors[best]:.2f} points of win chance")
    return float(best)


if __name__ == "__main__":
    main()

"""Whether "x% find the better move" and "y% make this mistake" come true on held-out players.

Positions and moves are picked by an engine search that never sees the move played.
"""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.moves.panels import EVERYONE, VALIDATION
from engine.moves.bitboards import Floats
from engine.moves.decisions import POOLS, Decisions, board_of, move_of
from engine.moves.forward import best_slots
from engine.moves.model import Assessment, MoveModel
from engine.moves.training.corpus import Corpus
from engine.moves.verdicts import BEST, BLUNDER, Correction, log_odds
from engine.uci.stockfish import Stockfish

POSITIONS = 4500
NODES = 8000
TEMPTING = 4
DROP = 15
"""Points of win chance that make a blunder."""
EDGES = (0, 0.05, 0.15, 0.3, 0.5, 0.75, 1.001)


def run(corpus: Corpus, model: MoveModel) -> None:
    fitting, testing = (_forecasts(model, panel.draw(corpus)) for panel in (VALIDATION, EVERYONE))
    for name, shipped, own, held_out in zip(
        ("BEST", "BLUNDER"), (BEST, BLUNDER), fitting, testing, strict=True
    ):
        line = LogisticRegression(C=1e6).fit([[log_odds(said)] for said in own[:, 0]], own[:, 1])
        fitted = Correction(round(float(line.coef_[0, 0]), 2), round(float(line.intercept_[0]), 2))
        print(f"\n{name}: validation players give {fitted}; the site uses {shipped}.")
        print_bins("Uncorrected", held_out)
        print_bins(
            "With the fitted correction", np.array([(fitted(said), played) for said, played in held_out])
        )


def _forecasts(model: MoveModel, rows: Decisions) -> tuple[Floats, Floats]:
    """(Said, played) for best moves and for blunders, where an online player was tempted by a blunder."""
    rows = rows[rows["pool"] != POOLS.index("other")]
    better, mistakes = [], []
    with Stockfish() as engine:
        for batch in model.in_batches(rows[:: len(rows) // POSITIONS + 1]):
            for position in range(len(batch.rows)):
                best, blunders = _judged(engine, batch, position)
                better += [best] * bool(blunders)
                mistakes += blunders
    return np.array(better), np.array(mistakes)


def _judged(
    engine: Stockfish, batch: Assessment, position: int
) -> tuple[tuple[float, bool], list[tuple[float, bool]]]:
    """The forecast and the outcome for the best move, and for each likely move that is a blunder."""
    board, codes = board_of(batch.rows[position]), batch.codes[position]
    slots = {move_of(int(code), True): slot for slot, code in enumerate(codes) if code}
    outcomes = {
        move: (float(np.exp(batch.base[position, slot])), bool(slot == batch.played[position]))
        for move, slot in slots.items()
    }
    likely = [move for move, slot in slots.items() if slot in best_slots(batch.base[[position]], TEMPTING)]
    best = engine.search(board, NODES)[0]
    lines = engine.search(board, NODES, multipv=len(likely), searchmoves=likely)
    blunders = {line.moves[0] for line in lines if best.chance - line.chance >= DROP} - {best.moves[0]}
    return outcomes[best.moves[0]], [outcomes[move] for move in blunders]


def print_bins(title: str, pairs: Floats) -> None:
    said, happened = pairs.T
    bins = np.digitize(said, EDGES)
    error = abs(np.bincount(bins, said - happened)).sum() / len(said)
    print(
        f"\n{title}: {len(said):,} moves, "
        f"said {said.mean():.3f}, played {happened.mean():.3f}, ECE {error:.3f}"
    )
    for number in np.unique(bins):
        own = bins == number
        margin = 1.96 * happened[own].std() / np.sqrt(own.sum())
        print(f"| {own.sum():,} | {said[own].mean():.1%} | {happened[own].mean():.1%} ±{100 * margin:.1f} |")

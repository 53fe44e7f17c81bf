"""Whether the chance of a slip and the thinking time come true on held-out players."""

import numpy as np
from sklearn.metrics import log_loss, roc_auc_score

from benchmarks.moves.calibration import print_bins
from engine.moves.clock import UNKNOWN
from engine.moves.decisions import Decisions
from engine.moves.difficulty import Difficulty, difficulty, is_judged, slipped
from engine.moves.model import BATCH, MoveModel
from engine.moves.training.corpus import Corpus, Split

DECISIONS = 40_000
ORDINARY = 1500
"""Decisions. Players with more are left out, so that no big archive decides a figure."""


def run(corpus: Corpus, model: MoveModel) -> None:
    rows = np.concatenate([_held_out(corpus, block) for block in corpus.blocks()])
    judged, timed = (
        own[:: len(own) // DECISIONS + 1] for own in (rows[is_judged(rows)], rows[rows["spent"] >= 0])
    )
    blind = judged.copy()
    blind["chances"] = UNKNOWN
    slips = slipped(judged)
    print(
        f"\n{len(np.unique(judged['player'])):,} players. "
        f"Log loss of the plain rate: {log_loss(slips, np.full(len(slips), slips.mean())):.3f}"
    )
    for label, own in (("With the win chance", judged), ("From the position alone", blind)):
        said = _asked(model, own).slip
        print_bins(
            f"{label}, AUC {roc_auc_score(slips, said):.3f}, log loss {log_loss(slips, said):.3f}",
            np.column_stack([said, slips]),
        )
    found, logs = _asked(model, timed), np.log1p(timed["spent"])
    control = np.unique(timed[["base", "bonus"]], return_inverse=True)[1]
    plain = (np.bincount(control, logs) / np.bincount(control))[control]
    explained = (1 - np.square(logs - said).mean() / logs.var() for said in (found.log_time, plain))
    print(f"\nThinking time: {len(timed):,} moves of {len(np.unique(timed['player'])):,} players")
    print("R² of log(1 + seconds): {:.2f}, and {:.2f} from the time control alone".format(*explained))
    inside = abs(logs - found.log_time) <= 1.2816 * found.spread
    print(
        f"{(logs < found.log_time).mean():.1%} are faster than said; the 80% range holds {inside.mean():.1%}"
    )


def _held_out(corpus: Corpus, block: Decisions) -> Decisions:
    player = corpus.index(block)
    kept: Decisions = block[(corpus.splits[player] == Split.TEST) & (corpus.decisions[player] < ORDINARY)]
    return kept


def _asked(model: MoveModel, rows: Decisions) -> Difficulty:
    parts = [difficulty(model.weights, rows[start : start + BATCH]) for start in range(0, len(rows), BATCH)]
    return Difficulty(*np.concatenate([(one.slip, one.log_time, one.spread) for one in parts], 1))

"""The speed of each stage, and how far each device's logits are from NumPy's."""

import time
from collections.abc import Callable

import numpy as np
import torch

from engine.moves import forward, network
from engine.moves.decisions import scorable
from engine.moves.features import describe
from engine.moves.model import BATCH, MoveModel
from engine.moves.scouting import Scout
from engine.moves.training.corpus import Corpus


def run(corpus: Corpus, model: MoveModel) -> None:
    rows = np.array(corpus.rows[:: len(corpus.rows) // 2000 + 1])
    rows = rows[scorable(rows)][:BATCH]
    features = describe(rows)
    reference = forward.log_softmax(forward.policy_logits(model.weights, features))
    _time("features", lambda: describe(rows), len(rows))
    _time("policy, NumPy", lambda: forward.policy_logits(model.weights, features), len(rows))
    for device in ("cpu", "cuda")[: 1 + torch.cuda.is_available()]:
        policy = network.runner(model.weights, torch.device(device))
        _time(f"policy, PyTorch on {device}", lambda: policy(features), len(rows))  # noqa: B023
        gap = abs(np.exp(forward.log_softmax(policy(features))) - np.exp(reference)).max()
        print(f"  its probabilities differ from NumPy's by {gap:.1e} at most")
    with Scout() as scout:
        _time(
            "base model, with Stockfish",
            lambda: MoveModel(model.weights, scout.scores).assess(rows).base,
            len(rows),
        )


def _time(label: str, work: Callable[[], object], positions: int) -> None:
    """Print the best time of several runs, which leaves out other programs' share of the machine."""
    seconds = []
    for _ in range(5):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    print(f"{label}: {positions / min(seconds):,.0f} positions a second")

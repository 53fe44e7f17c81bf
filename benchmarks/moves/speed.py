"""The speed of each stage, and how far a GPU's probabilities are from the CPU's."""

import time
import timeit
from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from engine.moves import forward
from engine.moves.decisions import scorable
from engine.moves.difficulty import difficulty
from engine.moves.features import describe
from engine.moves.model import BATCH, MoveModel
from engine.moves.scouting import Scout
from engine.moves.training.corpus import Corpus


def run(corpus: Corpus, model: MoveModel) -> None:
    rows = np.array(corpus.rows[:: len(corpus.rows) // 2000 + 1])
    rows = rows[scorable(rows)][:BATCH]
    for size in (1, 32, BATCH):
        batches = [rows[start : start + size] for start in range(0, len(rows), size)]
        stages: dict[str, Sequence[Callable[[], object]]] = {
            "features": [partial(describe, batch) for batch in batches],
            "policy on the CPU": [
                partial(forward.policy_logits, model.weights, describe(batch)) for batch in batches
            ],
            f"both, on {model.device}": [partial(model.assess, batch) for batch in batches],
            "difficulty": [partial(difficulty, model.weights, batch) for batch in batches],
        }
        for stage, calls in stages.items():
            _time(f"{stage}, {size} at a time", calls, len(rows))
    if model.device == "cuda":
        on_cpu = forward.log_softmax(forward.policy_logits(model.weights, describe(rows)))
        gap = abs(np.exp(model.assess(rows).policy) - np.exp(on_cpu)).max()
        print(f"CUDA's probabilities differ from the CPU's by {gap:.1e} at most.")
    with Scout() as scout:
        fresh = MoveModel(model.weights, scout.scores)
        _time("base model, with Stockfish", [lambda: fresh.assess(rows).base], len(rows), time.perf_counter)


def _time(
    label: str,
    calls: Sequence[Callable[[], object]],
    positions: int,
    clock: Callable[[], float] = time.process_time,
) -> None:
    """Print the speed from each call's best of several runs, which leaves out other programs' share."""
    seconds = sum(min(timeit.repeat(call, timer=clock, repeat=5, number=1)) for call in calls)
    print(f"{label}: {positions / seconds:,.0f} positions a second")

"""The trained model, asked about batches of decisions."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import chess
import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load

from engine.moves import forward
from engine.moves.bitboards import Floats, Ints
from engine.moves.decisions import Decisions, move_of
from engine.moves.features import Features, describe
from engine.moves.gpu import Gpu
from engine.moves.runtime import BadWeights as BadWeights
from engine.moves.runtime import Tensors, Weights
from engine.moves.scouting import evidence
from engine.moves.shape import CANDIDATES, WEIGHTS

BATCH = 256
Scorer = Callable[[Decisions, Ints], Ints]
"""A source of engine scores: `Scout.scores`, or a stand-in that remembers its answers."""


@dataclass(frozen=True)
class Assessment:
    """A batch of decisions. Arrays are [positions, most moves] unless they say otherwise."""

    rows: Decisions
    features: Features
    policy: Floats
    """Log probabilities."""
    candidates: Ints
    """[positions, candidates]: the slots of the policy's best moves, chosen blind to the move played."""
    weights: Weights
    scorer: Scorer

    @cached_property
    def scores(self) -> Ints:
        """Stockfish's centipawns [positions, CANDIDATES, depths]."""
        return self.scorer(self.rows, np.take_along_axis(self.codes, self.candidates, 1))

    @cached_property
    def evidence(self) -> Floats:
        policy = np.take_along_axis(self.policy, self.candidates, 1)
        return evidence(self.scores, policy, self.features.player)

    @cached_property
    def base(self) -> Floats:
        """Log probabilities."""
        logits = self.policy.copy()
        logits[np.arange(len(logits))[:, None], self.candidates] += forward.engine_correction(
            self.weights, self.evidence
        )
        return forward.log_softmax(logits)

    @cached_property
    def codes(self) -> Ints:
        return self.features.padded(self.features.moves.codes, 0)

    @cached_property
    def played(self) -> Ints:
        """[positions]: the slot of the move played."""
        return self.features.slots_of(self.rows["played"])

    def move(self, position: int, slot: int) -> chess.Move:
        return move_of(int(self.codes[position, slot]), bool(self.rows["white"][position]))

    def chances(self, position: int) -> dict[str, float]:
        """Every legal move by its UCI, the likeliest first."""
        shares = np.exp(self.base[position].astype(np.float64))
        slots = [slot for slot in np.argsort(-shares, kind="stable") if self.codes[position, slot]]
        return {self.move(position, slot).uci(): float(shares[slot] / shares.sum()) for slot in slots}


class MoveModel:
    def __init__(self, weights: Tensors, scorer: Scorer, *, cuda: bool = True) -> None:
        self.weights = weights if isinstance(weights, Weights) else Weights(weights)
        self._scorer, self._gpu = scorer, Gpu(self.weights) if cuda else None

    @property
    def device(self) -> str:
        return "cuda" if self._gpu and self._gpu.works else "cpu"

    def assess(self, rows: Decisions) -> Assessment:
        features = describe(rows)
        logits = self._gpu.logits(features) if self._gpu else None
        policy = forward.log_softmax(
            forward.policy_logits(self.weights, features) if logits is None else logits
        )
        candidates = forward.best_slots(policy, CANDIDATES)
        return Assessment(rows, features, policy, candidates, self.weights, self._scorer)

    def in_batches(self, rows: Decisions) -> Iterator[Assessment]:
        return (self.assess(rows[start : start + BATCH]) for start in range(0, len(rows), BATCH))


def read_weights(path: Path = WEIGHTS) -> Weights:
    try:
        tensors = load(path.read_bytes())
    except (OSError, SafetensorError) as error:
        raise BadWeights(f"{path} cannot be read as safetensors: {error}") from error
    if missing := {"policy.scale", "base.out.weight", "style.scale"} - set(tensors):
        raise BadWeights(f"{path} is not a move model: it has no {min(missing)}.")
    return Weights(tensors)


@cache
def shipped_weights() -> Weights:
    return read_weights()

"""The networks in NumPy, so that only training and CUDA need PyTorch. A test holds the two together."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import expit, logit

from engine.moves.bitboards import Floats, Ints
from engine.moves.features import Features
from engine.moves.shape import (
    EPSILON,
    IMPOSSIBLE,
    OPENING_GAIN,
    OPENING_SIZE,
    SHORTLIST,
    SQUARE_ROWS,
    STYLE_SIZE,
    SUREST,
)

Weights = Mapping[str, Floats]


@dataclass(frozen=True)
class PolicyState:
    """The policy's answer, and the last layers behind it, which the difficulty network reads."""

    logits: Floats
    """[positions, most moves]"""
    slots: Ints
    """[positions, shortlist]: the moves that it looked at twice."""
    moves: Floats
    """[positions, shortlist, width]"""
    context: Floats
    """[positions, width]"""


def policy_logits(weights: Weights, features: Features) -> Floats:
    """[positions, most moves]"""
    return policy_state(weights, features).logits


def policy_state(weights: Weights, features: Features) -> PolicyState:
    position, places = features.moves.position, features.places
    number = features.padded(np.arange(len(position)), -1)
    board = _relu(_linear(weights, "policy.board", features.planes.astype(np.float32)))
    context = _linear(weights, "policy.context", np.concatenate([board, features.situation], 1))
    if "policy.clock.weight" in weights:  # The first format has no clock.
        context += _linear(weights, "policy.clock", features.clock)
    context = _relu(context)
    geometry = features.geometry.astype(np.float32)  # [features, moves]

    seen: Floats = geometry.T @ (weights["policy.glance.weight"] * weights["policy.scale"]).T
    seen = _relu(seen + _linear(weights, "policy.glance_context", context)[position])
    squares = _linear(weights, "policy.squares", context)[position[:, None], places[:, :2]]
    logits = features.padded(_linear(weights, "policy.glance_out", seen)[:, 0] + squares.sum(1), IMPOSSIBLE)

    slots = best_slots(logits, SHORTLIST)
    best, chosen = np.take_along_axis(logits, slots, 1), np.take_along_axis(number, slots, 1).ravel()
    x = np.take(features.geometry, chosen, 1).T * weights["policy.scale"]
    x = _linear(weights, "policy.look", x) + sum(weights["policy.places"][row] for row in places[chosen].T)
    x = x.reshape(*slots.shape, -1) + _linear(weights, "policy.look_context", context)[:, None]
    shares = np.exp(log_softmax(best / 2))[:, None]
    for block in sorted(name.removesuffix(".own.bias") for name in weights if name.endswith(".own.bias")):
        moves = _normed(x)  # [positions, shortlist, width]
        rivals = _linear(weights, f"{block}.rivals", np.concatenate([(shares @ moves)[:, 0], context], 1))
        x += _linear(
            weights, f"{block}.out", _relu(_linear(weights, f"{block}.own", moves) + rivals[:, None])
        )
    moves = _normed(x)
    np.put_along_axis(logits, slots, best + _linear(weights, "policy.out", moves)[..., 0], 1)
    return PolicyState(logits, slots, moves, context)


def slip_and_time(
    weights: Weights, state: PolicyState, clock: Floats, standing: Floats
) -> tuple[Floats, Floats]:
    """The log odds of a slip [positions], and the thinking time's mean and log spread [positions, 2]."""
    logs = log_softmax(state.logits)
    shares = np.exp(np.take_along_axis(logs, state.slots, 1))
    rest = np.maximum(1 - shares.sum(1), 0)
    doubt = np.stack([-(np.exp(logs) * logs).sum(1), shares.max(1), np.square(shares).sum(1), rest], 1)
    summary = np.concatenate([state.context, (shares[:, None] @ state.moves)[:, 0], doubt, clock], 1)
    risks = _linear(weights, "difficulty.risk", state.moves)
    risks = _relu(risks + _linear(weights, "difficulty.risk_standing", standing)[:, None])
    risks = expit(_linear(weights, "difficulty.risk_out", risks)[..., 0])
    risk = logit(np.clip((shares * risks).sum(1) + rest / 2, SUREST, 1 - SUREST))[:, None]
    slip = _relu(_linear(weights, "difficulty.slip", np.concatenate([summary, standing, risk / 3], 1)))
    time = _linear(weights, "difficulty.time_out", _relu(_linear(weights, "difficulty.time", summary)))
    return (risk + _linear(weights, "difficulty.slip_out", slip))[:, 0], time


def engine_correction(weights: Weights, evidence: Floats) -> Floats:
    """What the base model adds to each candidate's logit: [positions, candidates]."""
    x = _relu(_linear(weights, "base.second", _relu(_linear(weights, "base.first", evidence))))
    return _linear(weights, "base.out", x)[..., 0]


def encode(weights: Weights, geometry: Floats, places: Ints) -> Floats:
    """Moves [..., features] as directions of style [..., STYLE_SIZE]."""
    x = geometry * weights["style.scale"]
    hidden = _relu(_linear(weights, "style.hidden", x))
    placed = weights["style.places"][places].sum(-2)
    later = _linear(weights, "style.direct", x) + _linear(weights, "style.out", hidden) + placed
    early, kept = places[..., :1] >= SQUARE_ROWS, np.arange(STYLE_SIZE) < OPENING_SIZE
    encoded: Floats = np.where(early, OPENING_GAIN * placed * kept, later * ~kept)
    return encoded


def best_slots(logits: Floats, most: int) -> Ints:
    return np.argsort(-logits, axis=1, kind="stable")[:, :most]


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return logs


def _linear(weights: Weights, name: str, x: Floats) -> Floats:
    y = (x.reshape(-1, x.shape[-1]) @ weights[f"{name}.weight"].T).reshape(*x.shape[:-1], -1)
    return y + weights[f"{name}.bias"] if f"{name}.bias" in weights else y


def _relu(x: Floats) -> Floats:
    return np.maximum(x, 0)


def _normed(x: Floats) -> Floats:
    centred = x - x.mean(-1, keepdims=True)
    normed: Floats = centred / np.sqrt(np.square(centred).mean(-1, keepdims=True) + EPSILON)
    return normed

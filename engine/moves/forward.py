"""The networks in NumPy, so that only training and CUDA need PyTorch. A test holds the two together."""

from collections.abc import Mapping

import numpy as np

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
)

Weights = Mapping[str, Floats]


def policy_logits(weights: Weights, features: Features) -> Floats:
    """[positions, most moves]"""
    position, places = features.moves.position, features.places
    number = features.padded(np.arange(len(position)), -1)
    board = _relu(_linear(weights, "policy.board", features.planes.astype(np.float32)))
    context = _relu(_linear(weights, "policy.context", np.concatenate([board, features.situation], 1)))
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
    np.put_along_axis(logits, slots, best + _linear(weights, "policy.out", _normed(x))[..., 0], 1)
    return logits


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

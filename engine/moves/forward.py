"""Asking the networks, with arrays in and arrays out. `network.py` defines what they compute."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.moves.bitboards import Floats, Ints
from engine.moves.features import Features
from engine.moves.runtime import Weights
from engine.moves.shape import SHORTLIST

POSITIONS_A_PASS = 32
"""More at once are no faster on a CPU, and the runtime keeps the memory of its largest pass."""


def policy_inputs(features: Features) -> tuple[NDArray[Any], ...]:
    """The arguments of `Policy.forward`."""
    numbers = np.full((len(features.planes), max(features.most_moves, SHORTLIST)), -1)
    numbers[features.moves.position, features.slot] = np.arange(len(features.slot))
    of_moves = (features.geometry, features.places, features.moves.position)
    return features.planes, features.situation, features.clock, *of_moves, numbers


def policy_logits(weights: Weights, features: Features) -> Floats:
    """[positions, most moves]"""
    logits = np.concatenate([outputs[0] for _, outputs in _policy_passes(weights, features)])
    return logits[:, : features.most_moves]


def slip_and_time(weights: Weights, features: Features, standing: Floats) -> tuple[Floats, Floats]:
    """The log odds of a slip [positions], and the thinking time's mean and log spread [positions, 2]."""
    parts = [
        weights.run("difficulty", logits, *layers, features.clock[span], standing[span])
        for span, (logits, _, *layers) in _policy_passes(weights, features)
    ]
    slip, time, _ = map(np.concatenate, zip(*parts, strict=True))
    return slip, time


def _policy_passes(weights: Weights, features: Features) -> Iterator[tuple[slice, list[NDArray[Any]]]]:
    """Each run of positions, with the fields of its `PolicyPass`."""
    planes, situation, clock, geometry, places, position, numbers = policy_inputs(features)
    for start in range(0, len(planes), POSITIONS_A_PASS):
        span = slice(start, start + POSITIONS_A_PASS)
        own = slice(*position.searchsorted([span.start, span.stop]))
        of_moves = (geometry[:, own], places[own], position[own] - start, numbers[span] - own.start)
        yield span, weights.run("policy", planes[span], situation[span], clock[span], *of_moves)


def engine_correction(weights: Weights, evidence: Floats) -> Floats:
    """What the base model adds to each candidate's logit: [positions, candidates]."""
    return weights.run("base", evidence)[0]


def encode(weights: Weights, geometry: Ints, places: Ints) -> Floats:
    """Moves [decisions, choices, features] as directions of style [decisions, choices, STYLE_SIZE]."""
    return weights.run("style", geometry, places)[0]


def best_slots(logits: Floats, most: int) -> Ints:
    return np.argsort(-logits, axis=1, kind="stable")[:, :most]


def log_softmax(logits: Floats) -> Floats:
    shifted = logits - logits.max(-1, keepdims=True)
    logs: Floats = shifted - np.log(np.exp(shifted).sum(-1, keepdims=True))
    return logs

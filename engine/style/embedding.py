"""A player's vector z, fitted with every network frozen.

    style logit = base logit + <encoder(position, move), z>

z is one Newton step from zero on the log likelihood of the player's moves under a unit normal prior. The
step needs only two sums over decisions, so new games are added without reading the old ones again.
"""

from dataclasses import dataclass, fields
from typing import Self

import numpy as np

from engine.moves import forward
from engine.moves.bitboards import Flags, Floats, Ints
from engine.moves.decisions import OPENING_PLIES
from engine.moves.model import Assessment
from engine.moves.runtime import Weights
from engine.moves.shape import CHOICES, IMPOSSIBLE, SQUARE_ROWS, STYLE_SIZE

ENOUGH_DECISIONS = 100
"""The decisions below which z is mostly its prior."""


@dataclass(frozen=True)
class Choices:
    """The base model's likeliest moves in each decision. Any other move keeps its base logit."""

    geometry: Ints
    """[decisions, CHOICES, features]"""
    places: Ints
    logs: Floats
    """[decisions, CHOICES + 1]: log probabilities, the last for all other moves together."""
    chosen: Ints
    """The column of `logs` that holds the move played."""
    within: Floats
    """The played move's log probability within that column: zero but for the last."""

    @classmethod
    def of(cls, assessment: Assessment, *, engine: bool = True) -> Self:
        """The choices in an assessment. Without the engine, the policy stands in for the base model."""
        features, base, rows = (
            assessment.features,
            assessment.base if engine else assessment.policy,
            assessment.rows,
        )
        room = ((0, 0), (0, max(0, CHOICES + 1 - base.shape[1])))
        base = np.pad(base, room, constant_values=IMPOSSIBLE)
        order = forward.best_slots(base, base.shape[1])
        ranked = np.take_along_axis(base, order, 1)
        logs = np.column_stack([ranked[:, :CHOICES], np.logaddexp.reduce(ranked[:, CHOICES:], 1)])
        numbers = np.pad(features.padded(np.arange(len(features.slot)), 0), room)
        moves = np.take_along_axis(numbers, order[:, :CHOICES], 1)
        table = (rows["ply"] <= OPENING_PLIES) * (1 + rows["white"] + 2 * (rows["ply"] <= 2))
        places = features.places[moves, :2] + SQUARE_ROWS * table[:, None, None]
        each, rank = np.arange(len(base)), (order == assessment.played[:, None]).argmax(1)
        chosen = np.minimum(rank, CHOICES)
        geometry = np.ascontiguousarray(np.take(features.geometry, moves, 1).transpose(1, 2, 0))
        return cls(geometry, places, logs, chosen, ranked[each, rank] - logs[each, chosen])

    @classmethod
    def joined(cls, parts: list[Self]) -> Self:
        return cls(*(np.concatenate([getattr(part, field.name) for part in parts]) for field in fields(cls)))

    def __getitem__(self, which: Flags | Ints) -> Self:
        return type(self)(*(getattr(self, field.name)[which] for field in fields(self)))

    def directions(self, weights: Weights) -> Floats:
        """[decisions, CHOICES + 1, STYLE_SIZE], measured from the typical player's average move."""
        encoded = forward.encode(weights, self.geometry, self.places)
        shares = np.exp(forward.log_softmax(self.logs[:, :CHOICES]))[..., None]
        return np.pad(encoded - (shares * encoded).sum(1, keepdims=True), ((0, 0), (0, 1), (0, 0)))


@dataclass(frozen=True)
class Leaning:
    """The sums over a set of decisions from which z is solved."""

    decisions: int
    gradient: Floats
    curvature: Floats

    @classmethod
    def none(cls) -> Self:
        return cls(0, np.zeros(STYLE_SIZE), np.zeros((STYLE_SIZE, STYLE_SIZE)))

    @classmethod
    def of(cls, choices: Choices, weights: Weights) -> Self:
        directions = choices.directions(weights).astype(np.float64)
        weighted = (directions * np.exp(choices.logs / 2)[..., None]).reshape(-1, STYLE_SIZE)
        gradient = directions[np.arange(len(directions)), choices.chosen].sum(0)
        return cls(len(directions), gradient, weighted.T @ weighted)

    def __add__(self, other: Self) -> Self:
        return type(self)(
            self.decisions + other.decisions, self.gradient + other.gradient, self.curvature + other.curvature
        )

    @property
    def vector(self) -> Floats:
        return np.linalg.solve(self.curvature + np.eye(STYLE_SIZE), self.gradient)


def styled(choices: Choices, weights: Weights, vector: Floats) -> Floats:
    """`choices.logs` for a player with this z."""
    return forward.log_softmax(choices.logs + choices.directions(weights) @ vector)


def similarity(these: Floats, those: Floats) -> Floats:
    """Cosines [these, those]. A length mostly tells how many games went into a vector."""
    these, those = (z / np.maximum(np.linalg.norm(z, axis=1, keepdims=True), 1e-12) for z in (these, those))
    cosines: Floats = these @ those.T
    return cosines

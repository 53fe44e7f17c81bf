"""The directions in which players really differ, solved for outright.

A game's residual is what the player chose less what the policy expected, summed over its moves. Luck does not
carry from one game to another, so what the residuals of one player's different games share is style. The
encoder's linear part is set to the directions with most of it for their noise.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.linalg import eigh, null_space

from engine.moves.bitboards import Floats, Ints
from engine.moves.decisions import OPENING_PLIES
from engine.moves.forward import log_softmax
from engine.moves.model import Assessment
from engine.moves.runtime import Tensors
from engine.moves.shape import CHOICES, OPENING_GAIN, OPENING_SIZE, SQUARE_ROWS, SQUARE_TABLES, STYLE_SIZE
from engine.style.embedding import Choices

RIDGE = 2.0
"""Times the usual feature's noise. It is added to each, so that rare features get little weight."""
MOST_GAMES = 40
"""A player with more counts as much as one with this many."""
FEWEST_PLAYERS = 30


@dataclass(frozen=True)
class Residuals:
    """What the model leaves unexplained, with one row for each game of each player."""

    player: Ints
    rating: Floats
    early: Floats
    """[games, squares of the opening's tables]"""
    later: Floats
    """[games, features + squares]"""


def residuals_of(batches: Iterable[Assessment]) -> Residuals:
    """The batches' rows are sorted by player and game."""
    keys, sums = [], []
    for batch in batches:
        rows, choices = batch.rows, Choices.of(batch, engine=False)
        # A move outside the likeliest few has no direction.
        pulls = np.eye(CHOICES + 1, CHOICES)[choices.chosen] - np.exp(log_softmax(choices.logs[:, :CHOICES]))
        pulls = (pulls * (choices.chosen < CHOICES)[:, None]).astype(np.float32)
        _, first, game = np.unique(rows[["player", "game"]], return_index=True, return_inverse=True)
        features = (pulls[:, None] @ choices.geometry)[:, 0] * (rows["ply"] > OPENING_PLIES)[:, None]
        squares = np.zeros((len(first), SQUARE_TABLES * SQUARE_ROWS), np.float32)
        np.add.at(squares, (game[:, None, None], choices.places), pulls[..., None])
        keys.append(rows[first])
        sums.append(np.hstack([np.add.reduceat(features, first) * batch.weights["style.scale"], squares]))
    games = np.concatenate(keys)
    _, first = np.unique(games[["player", "game"]], return_index=True)
    whole, split = np.add.reduceat(np.concatenate(sums), first), -(SQUARE_TABLES - 1) * SQUARE_ROWS
    return Residuals(games["player"][first], games["rating"][first], whole[:, split:], whole[:, :split])


def fitted_encoder(found: Residuals, encoder: Tensors) -> Tensors:
    """The `style.` weights anew, or as they are if the players are too few to learn from."""
    if len(np.unique(found.player)) < FEWEST_PLAYERS:
        return encoder
    early = _directions(found, found.early, OPENING_SIZE)
    later = np.pad(_directions(found, found.later, STYLE_SIZE - OPENING_SIZE), ((0, 0), (OPENING_SIZE, 0)))
    early = np.pad(early, ((0, 0), (0, STYLE_SIZE - OPENING_SIZE))) / OPENING_GAIN
    return {
        **encoder,
        "style.direct.weight": np.ascontiguousarray(later[:-SQUARE_ROWS].T, np.float32),
        "style.places": np.vstack([later[-SQUARE_ROWS:], early]).astype(np.float32),
        "style.out.weight": np.zeros_like(encoder["style.out.weight"]),
    }


def _directions(found: Residuals, sums: Floats, count: int) -> Floats:
    """[columns, count], scaled so that players' numbers along each have a variance of about 1."""
    used = np.flatnonzero(sums.std(0) > 0.02)
    # What all players share, and what goes with rating, is the policy's error and nobody's style.
    design = np.column_stack([np.ones(len(sums)), found.rating / 400]).astype(np.float32)
    bias = np.linalg.lstsq(design, sums[:, used], rcond=None)[0]
    games = sums[:, used] - design @ bias
    _, first, player, counts = np.unique(found.player, True, True, True)
    means = np.add.reduceat(games, first) / counts[:, None]
    within = (games - means[player]).astype(np.float32)
    noise = (within.T @ within).astype(np.float64) / (len(games) - len(means))
    weights = np.minimum(counts, MOST_GAMES) ** 2.0
    weights /= weights.sum()
    shared = (means.T * weights) @ means - noise * (weights / counts).sum()
    noise += RIDGE * np.median(noise.diagonal()) * np.eye(len(noise))
    free = null_space(bias.astype(np.float64))
    values, vectors = eigh(free.T @ shared @ free, free.T @ noise @ free)
    # No true value is negative, so the lowest shows how much chance adds to the highest.
    spreads = np.sqrt(np.maximum(values[-count:] + values[0], abs(values[-count:]) / 10))
    directions = np.zeros((sums.shape[1], count))
    directions[used, : len(spreads)] = free @ vectors[:, -count:] * spreads
    return directions

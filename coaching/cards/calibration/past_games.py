"""What players' own archives say about the fixable fraction, with nobody being coached.

From one stretch of games to the next, the habits' rates move and so does performance. The fraction is the
slope of performance on what the cards, taking every loss to be fixable, make of those moves.

A plain slope would mislead twice. An unlucky stretch has both more sightings and worse results, and it is
followed by an ordinary one. Both are luck within a stretch, whose size shows in how its games scatter, so
that covariance is measured and taken out: the errors-in-variables estimate.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import msgspec
import numpy as np
from numpy.typing import NDArray

from coaching.cards.worth import DEFAULT_FIXABLE_FRACTION, STEP, Record, Worth, split_credit
from engine.habits import HABITS
from ratings.elo import clamp, rating_edge

FINDING = Path(__file__).with_name("past_games.json")
FRACTIONS = np.linspace(-10, 10, 2001)
"""The fractions that are tested. An interval that reaches an end is open on that side."""
FELL = 1 / 3
"""By how much a rate must drop to count as a fall."""
WIDEST_INTERVAL = 2 / 3
Floats = NDArray[np.float64]


@dataclass(frozen=True)
class PastGame:
    points: float
    edge: float
    """The opponent's rating, less any number that is the same for all of a player's games."""
    decided_by: tuple[str, ...] = ()
    positions: tuple[str, ...] = ()


Stretches = tuple[Sequence[PastGame], Sequence[PastGame]]
"""One player's earlier games, and those that came next."""


@dataclass(frozen=True)
class Range:
    """A 95% interval. An end is None where the games set no limit."""

    value: float | None
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Falls:
    """Habits with a card whose rate fell in every second game. All figures are from the games between."""

    habits: int
    players: int
    apparent: float
    """The mean fall in the games that they were picked on, 0-1."""
    real: float
    performance: Range
    """Elo, beyond the mean change of all the players."""
    card: float
    """The mean that their cards showed, at the default fraction."""


@dataclass(frozen=True)
class PastEvidence:
    players: int
    games: int
    fraction: Range
    uncorrected: float
    """The plain slope, with luck left in."""
    falls: Falls | None

    @property
    def proposal(self) -> float | None:
        value, low, high = self.fraction.value, self.fraction.low, self.fraction.high
        if value is None or low is None or high is None or high - low > WIDEST_INTERVAL or value < 0.01:
            return None
        return min(1, round(value, 2))


@cache
def shipped_evidence() -> PastEvidence:
    return msgspec.json.decode(FINDING.read_bytes(), type=PastEvidence)


def weigh_past_games(players: Sequence[Stretches]) -> PastEvidence:
    changes, luck = (np.array(each) for each in zip(*map(_change, players), strict=True))
    changes -= changes.mean(0)
    seen = (
        changes[:, :1] * changes * len(players) / (len(players) - 1)
    )  # players x (worth², worth x performance)
    real = seen - luck
    # Each fraction is tested in turn, since the divisor of a ratio may itself be near zero (Anderson-Rubin).
    misses = real[:, 1:] - FRACTIONS * real[:, :1]
    allowed = abs(misses.mean(0)) <= 1.96 * misses.std(0, ddof=1) / math.sqrt(len(players))
    kept = FRACTIONS[allowed] if allowed.any() else FRACTIONS
    low, high = (round(float(end), 2) if abs(end) < FRACTIONS[-1] else None for end in (kept[0], kept[-1]))
    worth, both = real.sum(0)
    return PastEvidence(
        players=len(players),
        games=sum(len(earlier) + len(later) for earlier, later in players),
        fraction=Range(round(float(both / worth), 2) if worth > 0 else None, low, high),
        uncorrected=round(float(seen[:, 1].sum() / seen[:, 0].sum()), 2),
        falls=_falls(players),
    )


def worths(games: Sequence[PastGame], fraction: float) -> Floats:
    """Each habit's card, before rounding."""
    record = Record(*(sum(game.points == points for game in games) for points in (1, 0.5, 0)))
    credit = split_credit(game.decided_by for game in games if game.points == 0)
    shares = (credit.get(habit.key, 0) / max(record.losses, 1) for habit in HABITS)
    return np.array([Worth(record, record.losses, share, fraction).raw_elo for share in shares])


def _sightings(games: Sequence[PastGame]) -> Floats:
    """[games, habits]"""
    return np.array([[game.positions.count(habit.key) for habit in HABITS] for game in games], float)


def _performances(games: Sequence[PastGame], score: float) -> Floats:
    """Each game's performance. Their mean is the performance rating on the Elo curve's tangent at `score`."""
    slope = 400 / math.log(10) / (clamp(score) * (1 - clamp(score)))
    return np.array([game.edge + rating_edge(score) + slope * (game.points - score) for game in games])


def _change(stretches: Stretches) -> tuple[Floats, Floats]:
    """The gain by the cards and in performance; then what luck adds to the first times each."""
    both = [*stretches[0], *stretches[1]]
    cost = worths(both, 1) / np.maximum(_sightings(both).mean(0), 1e-9)
    score = float(np.mean([game.points for game in both]))
    earlier, later = (
        np.stack([-_sightings(games) @ cost, _performances(games, score)]) for games in stretches
    )
    luck = np.sum([np.cov(one)[0] / one.shape[1] for one in (earlier, later)], 0)
    return later.mean(1) - earlier.mean(1), luck


def _falls(players: Sequence[Stretches]) -> Falls | None:
    rows, gains = [], []
    for player, (earlier, later) in enumerate(players):
        cards = worths(earlier, DEFAULT_FIXABLE_FRACTION)
        score = float(np.mean([game.points for game in (*earlier, *later)]))
        for first in (0, 1):
            picked, measured = (
                [games[start::2] for games in (earlier, later)] for start in (first, 1 - first)
            )
            rates = np.array([_sightings(games).mean(0) for games in (*picked, *measured)])
            gains.append(_performances(measured[1], score).mean() - _performances(measured[0], score).mean())
            fell = (cards >= STEP) & (rates[1] < (1 - FELL) * rates[0])
            rows += [(player, *rates[:, habit], gains[-1], cards[habit]) for habit in np.flatnonzero(fell)]
    if not rows:
        return None
    table, usual = np.array(rows), np.reshape(gains, (-1, 2)).mean(1)
    who, (before, after, other_before, other_after) = table[:, 0].astype(int), table[:, 1:5].sum(0)
    draws = np.random.default_rng(0).exponential(size=(2000, len(players)))
    beyond = draws[:, who] @ table[:, 5] / draws[:, who].sum(1) - draws @ usual / draws.sum(1)
    ends = (round(float(end), 1) for end in np.percentile(beyond, [2.5, 97.5]))
    return Falls(
        habits=len(rows),
        players=len(set(who)),
        apparent=round(float(1 - after / before), 3),
        real=round(float(1 - other_after / max(other_before, 1e-9)), 3),
        performance=Range(round(float(table[:, 5].mean() - usual.mean()), 1), *ends),
        card=round(float(table[:, 6].mean()), 1),
    )

"""A measure's totals for each game, and the difference from peers that they add up to.

Moves of one game go wrong together, so every variance comes from how the games scatter.
"""

import math
from dataclasses import dataclass

import numpy as np

from engine.moves.bitboards import Flags, Floats
from engine.skills.peers import Peers
from engine.skills.sample import Sample

HALF = 0.5
"""Added to counts, so that none has a logarithm of minus infinity."""
PRIOR_EVENTS = 5
"""The events under which the games' scatter is trusted less than a Poisson count's."""


@dataclass(frozen=True)
class Difference:
    """A player's difference from their peers, before shrinking."""

    observed: float
    expected: float
    effect: float
    """A log ratio, positive where the player does worse."""
    variance: float


@dataclass(frozen=True)
class Totals:
    """A measure's counts, with one entry for each game."""

    chances: Floats
    observed: Floats
    expected: Floats

    def among(self, before: int, after: int) -> "Totals":
        """These totals, with so many other games on either side, in which nothing is counted."""
        return Totals(*(np.pad(one, (before, after)) for one in (self.chances, self.observed, self.expected)))


@dataclass(frozen=True)
class Counts:
    """Events, such as slips. With `elsewhere`, the peers are scaled to how the player does there."""

    here: Totals
    elsewhere: Totals | None = None
    more_is_better: bool = False

    def difference(self, centre: float = 0.0) -> Difference:
        sign = -1 if self.more_is_better else 1
        observed, expected = self.here.observed.sum(), self.here.expected.sum() * math.exp(sign * centre)
        scatter, poisson, events, rest = _scatter(self.here), 1 / (observed + HALF), observed, 0.0
        if self.elsewhere:
            others = self.elsewhere.observed.sum()
            expected *= (others + HALF) / (self.elsewhere.expected.sum() + HALF)
            scatter, events, rest = (
                scatter - _scatter(self.elsewhere),
                min(events, others),
                1 / (others + HALF),
            )
        dispersion = (events * np.square(scatter).sum() / (poisson + rest) + PRIOR_EVENTS) / (
            events + PRIOR_EVENTS
        )
        ratio = math.log((observed + HALF) / (expected + HALF))
        # At the logarithmic mean of the two counts, the z score is close to that of a likelihood ratio.
        between = (observed - expected) / ratio if abs(ratio) > 1e-9 else observed + HALF
        return Difference(
            float(observed), float(expected), sign * ratio, float(dispersion * (1 / between + rest))
        )


@dataclass(frozen=True)
class Times:
    """Sums of log(1 + seconds). Less time than the peers counts as worse."""

    here: Totals
    elsewhere: Totals | None = None

    def difference(self, centre: float = 0.0) -> Difference:
        moves = max(self.here.chances.sum(), 1)
        own, peers = self.here.observed.sum() / moves, self.here.expected.sum() / moves - centre
        scatter = _mean_gap(self.here)[1]
        if self.elsewhere:
            gap, other_scatter = _mean_gap(self.elsewhere)
            peers, scatter = peers + gap, scatter - other_scatter
        # The second term is one move's worth of doubt, which keeps a single game from looking certain.
        variance = np.square(scatter).sum() + 1 / max(int(np.count_nonzero(self.here.chances)), 1) ** 2
        return Difference(math.expm1(own), max(math.expm1(peers), 0), float(peers - own), float(variance))


@dataclass(frozen=True)
class Count:
    """What a measure found in a sample."""

    totals: Counts | Times
    moves: Flags
    """The moves that show it."""


def slips_in(peers: Peers, situation: Flags, among: Flags | None = None) -> Count:
    """Slips in a situation, against the player's other slips among some moves (by default, all)."""
    others = ~situation if among is None else among & ~situation
    return Count(
        Counts(slip_totals(peers, situation), slip_totals(peers, others)), peers.sample.slip & situation
    )


def slip_totals(peers: Peers, moves: Flags) -> Totals:
    sample = peers.sample
    return Totals(
        *(sample.each_game(values * moves) for values in (sample.in_doubt, sample.slip, peers.slip))
    )


def slips_played(peers: Peers, how: Flags, peers_do: Floats, among: Flags) -> Count:
    """The part of the slips among some moves that were played in some way, which the player chose.

    `peers_do` is the probability that a peer plays each move in that way.
    """
    sample = peers.sample
    chances = sample.each_game(sample.in_doubt & among)
    here, elsewhere = (
        Totals(
            chances,
            sample.each_game(sample.slip & among & own),
            sample.each_game(peers.slip * among * typical),
        )
        for own, typical in ((how, peers_do), (~how, 1 - peers_do))
    )
    return Count(Counts(here, elsewhere), sample.slip & among & how)


def time_totals(sample: Sample, moves: Flags) -> Totals:
    logs = (np.log1p(np.maximum(seconds, 0)) * moves for seconds in (sample.spent, sample.usual))
    return Totals(sample.each_game(moves), *map(sample.each_game, logs))


def _scatter(totals: Totals) -> Floats:
    """How far each game moves the log of observed over expected."""
    observed = totals.observed.sum() + HALF
    scatter: Floats = totals.observed / observed - totals.expected / (totals.expected.sum() + HALF)
    return scatter


def _mean_gap(totals: Totals) -> tuple[float, Floats]:
    """Observed less expected for each chance, and how far each game moves that."""
    gaps, chances = totals.observed - totals.expected, max(totals.chances.sum(), 1)
    mean = float(gaps.sum() / chances)
    return mean, (gaps - mean * totals.chances) / chances

"""Reading trends off the figures, and declining to where they are too thin."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from openings.estimates import ENOUGH_GAMES, Mean
from openings.network.bands import STAGES, band_of
from openings.network.values import Network, Node
from openings.recommending import band_for
from openings.repertoire import Repertoire

STYLE_GAMES = 30
LEAST_PEER_GAMES = 200
LEAST_GAIN = 0.01
"""Points a game. Over a whole network, a change that nobody would notice can still beat chance."""
NARROW = 0.06
"""Points a game: the margin within which a figure near par still says something."""
LEAST_PERIODS = 3
LEAST_VOTES = 30
"""Player-months in an opening, over all periods."""
CLEAR_CHANGE = 3.0
"""The standard errors that make a change clear. It is strict, because hundreds of openings are looked at."""


@dataclass(frozen=True)
class Stage:
    games_in_opening: str
    surplus: Mean

    @property
    def thin(self) -> bool:
        return self.surplus.count < ENOUGH_GAMES


@dataclass(frozen=True)
class LearningCurve:
    stages: tuple[Stage, ...]
    verdict: str
    """rising, falling, flat or thin."""

    @property
    def says_something(self) -> bool:
        """A flat curve does so only if its stages are narrow."""
        narrow = [stage for stage in self.stages if not stage.thin and stage.surplus.margin <= NARROW]
        return self.verdict in ("rising", "falling") or len(narrow) > 1


@dataclass(frozen=True)
class Popularity:
    opening: str
    shares: tuple[float, ...]
    """The opening's share of its colour's play, in each of one rating band's periods."""
    before: float
    lately: float
    """Its share in the last third of the periods; `before` is that in the rest."""
    change: float
    """The change between the two, in standard errors."""
    verdict: str
    """rising, falling, flat or thin."""


@dataclass(frozen=True)
class Profile:
    sharp_share: Mean
    peers: Mean | None
    when_sharp: Mean
    when_quiet: Mean
    leaning: str
    """tactical, positional, balanced, no_peers or thin."""
    scores_better: str
    """sharp, quiet, neither or thin."""


def learning_curve(means: Sequence[Mean]) -> LearningCurve:
    """The verdict sets the last stage that has enough games against the first."""
    stages = tuple(map(Stage, STAGES, means))
    solid = [stage.surplus for stage in stages if not stage.thin]
    verdict = _compared(solid[-1], solid[0], "rising", "falling", "flat") if len(solid) > 1 else "thin"
    if verdict != "thin" and abs(solid[-1].value - solid[0].value) < LEAST_GAIN:
        verdict = "flat"
    return LearningCurve(stages, verdict)


def dated_band(network: Network, rating: int | None) -> int:
    """The rating band nearest to the player's that has enough periods for a trend."""
    bands = range(len(network.bands))
    own = band_of(rating) if rating else max(bands, key=lambda band: network.bands[band].players)
    return min(bands, key=lambda band: (len(network.bands[band].periods) < LEAST_PERIODS, abs(band - own)))


def popularity(network: Network, node: Node, band: int) -> Popularity:
    # About half of a period's players have this colour.
    sizes, shares = (
        [period.players / 2 for period in network.bands[band].periods],
        node.bands[band].popularity,
    )
    votes = [share * size for share, size in zip(shares, sizes, strict=True)]
    if len(sizes) < LEAST_PERIODS or not LEAST_VOTES <= sum(votes) < sum(sizes):
        return Popularity(node.opening.name, (), 0, 0, 0, "thin")
    cut = -(len(sizes) // 3)
    early, late, overall = sum(sizes[:cut]), sum(sizes[cut:]), sum(votes) / sum(sizes)
    before, lately = sum(votes[:cut]) / early, sum(votes[cut:]) / late
    change = (lately - before) / math.sqrt(overall * (1 - overall) * (1 / early + 1 / late))
    verdict = "flat" if abs(change) < CLEAR_CHANGE else "rising" if change > 0 else "falling"
    return Popularity(node.opening.name, shares, before, lately, change, verdict)


def profile(network: Network, repertoire: Repertoire) -> Profile:
    own, band = repertoire.temperament, band_for(network, repertoire.rating)
    peers = None if band is None else network.bands[band].sharp
    if peers and peers.count < LEAST_PEER_GAMES:
        peers = None
    if own.sharp_share.count < STYLE_GAMES:
        leaning = "thin"
    else:
        leaning = (
            _compared(own.sharp_share, peers, "tactical", "positional", "balanced") if peers else "no_peers"
        )
    thin = min(own.when_sharp.count, own.when_quiet.count) < STYLE_GAMES
    better = "thin" if thin else _compared(own.when_sharp, own.when_quiet, "sharp", "quiet", "neither")
    return Profile(own.sharp_share, peers, own.when_sharp, own.when_quiet, leaning, better)


def character(node: Node) -> str:
    """tactical, positional, balanced or thin."""
    if node.sharpness.count < STYLE_GAMES:
        return "thin"
    return _compared(node.sharpness, Mean(), "tactical", "positional", "balanced")


def _compared(one: Mean, other: Mean, above: str, below: str, alike: str) -> str:
    return above if one.clearly_above(other) else below if other.clearly_above(one) else alike

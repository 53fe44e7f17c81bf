"""A built network. It holds totals only, and no player's name."""

import datetime as dt
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from openings.estimates import Mean
from openings.naming import Opening


class Unbuildable(ValueError):
    """These games make no network. The message is one line that names the cause."""


@dataclass(frozen=True)
class InBand:
    """One opening among the players of one rating band."""

    players: int
    percentile: float | None
    """The percentile of its complexity in that band's own network, 0-1. None where too few play it."""
    surplus: Mean
    """Points a game above what the ratings predict."""
    popularity: tuple[float, ...]
    """Its share of its colour's play in each of the band's periods."""


@dataclass(frozen=True)
class Node:
    opening: Opening
    players: int
    games: int
    complexity: float
    """NHEFC's Q, scaled to mean 1."""
    percentile: float
    """The share of openings that are less complex."""
    sharpness: Mean
    """Its share of sharp games, less the usual share at its players' ratings."""
    bands: tuple[InBand, ...]
    place: tuple[float, float] | None
    """Its place on the map, 0-1. Only the most played openings have one."""


@dataclass(frozen=True)
class TimeSpan:
    label: str
    players: int
    """Each is counted once for every month in which they played."""


@dataclass(frozen=True)
class Band:
    players: int
    regulars: int
    """How many of its players have many games."""
    sharp: Mean
    """Their share of sharp games."""
    surplus: tuple[float, float]
    """Points a game above the ratings' prediction with Black, and with White."""
    periods: tuple[TimeSpan, ...]


@dataclass(frozen=True)
class Correlation:
    """Spearman's correlation of fitness with rating."""

    least_games: int
    players: int
    plain: float | None
    controlled: float | None
    """The correlation with the number of games held fixed."""


class Link(NamedTuple):
    node: int
    z: float
    shared: int
    """Players who play both."""


@dataclass(frozen=True)
class Network:
    source: str
    built: dt.date
    games: int
    players: int
    components: int
    """An opening with no edge is a component by itself."""
    iterations: int
    nodes: tuple[Node, ...]
    """The openings, most played first."""
    edges: tuple[tuple[int, int, float, int], ...]
    """Two nodes, their z-score and their shared players."""
    bands: tuple[Band, ...]
    learning: tuple[Mean, ...]
    """Points a game above the ratings' prediction, at each stage of experience."""
    correlations: tuple[Correlation, ...]
    binary_correlations: tuple[Correlation, ...]
    """The correlations with fitness from the binary matrix in place of the frequencies."""

    @cached_property
    def index(self) -> dict[str, int]:
        return {node.opening.name: at for at, node in enumerate(self.nodes)}

    @cached_property
    def links(self) -> list[list[Link]]:
        """Each opening's links, the strongest first."""
        links: list[list[Link]] = [[] for _ in self.nodes]
        for one, other, z, shared in sorted(self.edges, key=lambda edge: -edge[2]):
            links[one].append(Link(other, z, shared))
            links[other].append(Link(one, z, shared))
        return links

    def node_named(self, name: str) -> Node | None:
        return self.nodes[self.index[name]] if name in self.index else None

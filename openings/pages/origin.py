"""What a network was built from, and how far it can be trusted."""

import datetime as dt
from dataclasses import dataclass

from openings.network.bands import COHORTS, RATING_BANDS
from openings.network.values import Correlation, Network
from translations.terms import term

PAPER_SPEARMAN = 0.64
"""De Marzo and Servedio, Scientific Reports 13 (2023)."""


@dataclass(frozen=True)
class Origin:
    source: str
    built: dt.date
    games: int
    players: int
    openings: int
    edges: int
    components: int
    regulars: int
    """Rated players with `regulars_games` or more."""
    regulars_games: int
    masters: int
    """How many of the regulars are in the top rating band."""
    correlations: tuple[Correlation, ...]
    binary_correlations: tuple[Correlation, ...]
    paper_spearman: float = PAPER_SPEARMAN
    masters_band: str = RATING_BANDS[-1]

    @property
    def mostly_masters(self) -> bool:
        return 2 * self.masters > self.regulars


def origin_of(network: Network) -> Origin:
    return Origin(
        source=network.source,
        built=network.built,
        games=network.games,
        players=network.players,
        openings=len(network.nodes),
        edges=len(network.edges),
        components=network.components,
        regulars=sum(band.regulars for band in network.bands),
        regulars_games=COHORTS[-1],
        masters=network.bands[-1].regulars,
        masters_band=term(RATING_BANDS[-1]),
        correlations=network.correlations,
        binary_correlations=network.binary_correlations,
    )

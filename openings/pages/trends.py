"""A player's profile and learning curve, and their main openings by rating and over time."""

from dataclasses import dataclass

from openings.network.bands import RATING_BANDS
from openings.network.values import Network
from openings.pages.opening import Standing, Timeline, standing_of, timeline_of
from openings.pages.origin import Origin, origin_of
from openings.repertoire import Repertoire
from openings.trends import (
    LearningCurve,
    Popularity,
    Profile,
    dated_band,
    learning_curve,
    popularity,
    profile,
)
from translations.terms import term

MAIN_OPENINGS = 8
MOVERS = 3


@dataclass(frozen=True)
class MainOpening:
    name: str
    games: int
    standing: Standing


@dataclass(frozen=True)
class TrendsPage:
    profile: Profile
    learning: LearningCurve
    learning_of_all: LearningCurve
    openings: list[MainOpening]
    bands: tuple[str, ...]
    timeline: Timeline
    rising: list[Popularity]
    falling: list[Popularity]
    origin: Origin


def trends_page(network: Network, repertoire: Repertoire) -> TrendsPage:
    nodes = [(one, node) for one in repertoire.played if (node := network.node_named(one.opening.name))]
    band = dated_band(network, repertoire.rating)
    changes = [
        popularity(network, node, band) for node in network.nodes if node.place and node.opening.is_a_choice
    ]
    changes.sort(key=lambda one: -abs(one.change))
    return TrendsPage(
        profile=profile(network, repertoire),
        learning=learning_curve(repertoire.learning),
        learning_of_all=learning_curve(network.learning),
        openings=[
            MainOpening(one.opening.name, one.results.games, standing_of(network, node, band))
            for one, node in nodes[:MAIN_OPENINGS]
        ],
        bands=tuple(map(term, RATING_BANDS)),
        timeline=timeline_of(network, band),
        rising=[one for one in changes if one.verdict == "rising"][:MOVERS],
        falling=[one for one in changes if one.verdict == "falling"][:MOVERS],
        origin=origin_of(network),
    )

"""All that is known of one opening."""

from dataclasses import dataclass

from openings.estimates import Mean, Results
from openings.network.bands import RATING_BANDS
from openings.network.values import Network, Node, TimeSpan
from openings.pages.advice import above_par
from openings.pages.lines import GameLink, ShownLine, game_links, line_of
from openings.repertoire import Repertoire
from openings.trends import LearningCurve, Popularity, character, dated_band, learning_curve, popularity
from translations.terms import term

RELATED = 6


@dataclass(frozen=True)
class AtRating:
    band: str
    players: int
    percentile: float | None
    above_par: Mean | None


@dataclass(frozen=True)
class Timeline:
    """Whose play the popularity figures follow, and when."""

    band: str
    periods: tuple[TimeSpan, ...]


@dataclass(frozen=True)
class Standing:
    """An opening's place in the network."""

    players: int
    complexity: float
    percentile: float
    connections: int
    related: list[str]
    character: str
    bands: list[AtRating]
    popularity: Popularity


@dataclass(frozen=True)
class OpeningPage:
    name: str
    eco: str
    white: bool
    line: ShownLine
    results: Results
    learning: LearningCurve | None
    games: list[GameLink]
    standing: Standing | None
    """The opening's place in the network, or None if too few in the network play it."""
    timeline: Timeline


def opening_page(player_id: int, network: Network, repertoire: Repertoire, name: str) -> OpeningPage | None:
    node = network.node_named(name)
    played = next((one for one in repertoire.played if one.opening.name == name), None)
    if not (found := played or node):
        return None
    band = dated_band(network, repertoire.rating)
    return OpeningPage(
        name=name,
        eco=found.opening.eco,
        white=found.opening.white,
        line=line_of(found.opening.moves),
        results=played.results if played else Results(),
        learning=learning_curve(played.learning) if played else None,
        games=game_links(player_id, played.games if played else ()),
        standing=standing_of(network, node, band) if node else None,
        timeline=timeline_of(network, band),
    )


def timeline_of(network: Network, band: int) -> Timeline:
    return Timeline(term(RATING_BANDS[band]), network.bands[band].periods)


def standing_of(network: Network, node: Node, dated: int) -> Standing:
    links = network.links[network.index[node.opening.name]]
    linked = (network.nodes[link.node].opening for link in links)
    return Standing(
        players=node.players,
        complexity=node.complexity,
        percentile=node.percentile,
        connections=len(links),
        related=[opening.name for opening in linked if opening.is_a_choice][:RELATED],
        character=character(node),
        bands=[
            AtRating(term(label), band.players, band.percentile, above_par(network, node, at))
            for at, (label, band) in enumerate(zip(RATING_BANDS, node.bands, strict=True))
        ],
        popularity=popularity(network, node, dated),
    )

"""What to learn next with one colour."""

from dataclasses import dataclass, field

from openings.estimates import Mean, Results
from openings.network.bands import RATING_BANDS
from openings.network.values import Network, Node
from openings.pages.lines import ShownLine, line_of
from openings.pages.origin import Origin, origin_of
from openings.recommending import (
    LEAST_CHANCE,
    Factors,
    Learner,
    Level,
    Recommendation,
    band_for,
    level_of,
    recommend,
)
from openings.repertoire import Repertoire
from openings.tree import Tree
from openings.trends import STYLE_GAMES, character
from translations.terms import term

SHOWN, RELATED = 6, 3


@dataclass(frozen=True)
class Suggestion:
    name: str
    eco: str
    line: ShownLine
    badge: str
    """good_match, stretch_goal, or risky where it clearly scores badly or the engine dislikes it."""
    percentile: float
    above_level: bool
    similar: tuple[str, ...]
    related: tuple[str, ...]
    connections: int
    character: str
    at_rating: Mean | None
    """Points a game above par for its colour, at the player's rating. None where games are too few."""
    factors: Factors
    chance: float = 0.0
    """The share of the player's games with this colour in which they could choose it."""
    so_far: Results = field(default_factory=Results)
    """The player's results from the position in which it is chosen."""
    risk: str = ""
    """Why it is risky: results or engine."""


@dataclass(frozen=True)
class AdvicePage:
    white: bool
    level: Level
    band: str | None
    suggestions: list[Suggestion]
    origin: Origin


def advice_page(
    network: Network, repertoire: Repertoire, white: bool, tree: Tree | None = None
) -> AdvicePage:
    games = {one.opening.name: one.results.games for one in repertoire.played}
    learner, band = (
        Learner(games, repertoire.known, repertoire.rating, tree or {}),
        band_for(network, repertoire.rating),
    )
    found = recommend(network, learner, white, SHOWN)
    return AdvicePage(
        white=white,
        level=level_of(network, learner, white),
        band=None if band is None else term(RATING_BANDS[band]),
        suggestions=[_suggestion(network, one, band) for one in found if one.chance >= LEAST_CHANCE],
        origin=origin_of(network),
    )


def above_par(network: Network, node: Node, band: int) -> Mean | None:
    surplus = node.bands[band].surplus
    par = network.bands[band].surplus[node.opening.white]
    return Mean(surplus.count, surplus.value - par, surplus.margin) if surplus.count >= STYLE_GAMES else None


def _suggestion(network: Network, found: Recommendation, band: int | None) -> Suggestion:
    node = found.node
    at_rating = None if band is None else above_par(network, node, band)
    under_par = at_rating and at_rating.is_clear and at_rating.value < 0
    risk = "results" if under_par else "engine" if found.unsound else ""
    return Suggestion(
        name=node.opening.name,
        eco=node.opening.eco,
        line=line_of(node.opening.moves),
        badge="risky" if risk else "stretch_goal" if found.is_stretch else "good_match",
        percentile=node.percentile,
        above_level=found.step > 0,
        similar=found.similar,
        related=_related(network, found),
        connections=found.connections,
        character=character(node),
        at_rating=at_rating,
        factors=found.factors,
        chance=found.chance,
        so_far=found.so_far,
        risk=risk,
    )


def _related(network: Network, found: Recommendation) -> tuple[str, ...]:
    """An opening with too few links is given those that share most of its moves."""
    if len(found.related) == RELATED:
        return found.related
    own = found.node.opening
    others = (
        node.opening for node in network.nodes if node.opening.white == own.white and node.opening.is_a_choice
    )
    named = {own.name, *found.related, *found.similar}
    near = [
        other.name for other in sorted(others, key=own.shared_plies, reverse=True) if other.name not in named
    ]
    return (*found.related, *near)[:RELATED]

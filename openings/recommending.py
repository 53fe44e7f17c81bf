"""Which opening to learn next."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from statistics import median

from openings.club.table import ClubTable, club_table
from openings.estimates import Results
from openings.meeting import Meeting, turns_in
from openings.naming import Opening
from openings.network.bands import band_of
from openings.network.values import Network, Node
from openings.reach import Reach
from openings.tree import Tree

SIMILARITY, FIT, RESULTS, NOVELTY = 0.4, 0.3, 0.2, 0.1
GROWTH, FIT_WIDTH, STRETCH = 0.05, 0.3, 0.15
"""In percentiles: the ideal step up, how fast the fit falls away from it, and where a stretch begins."""
OTHER_COLOUR = 0.3
"""The weight of an opening that is played with the other colour."""
POPULARITY_PART = 0.7
"""The part of the results factor that is popularity. The rest is the score."""
PRIOR_GAMES = 200
"""Games at par added to an opening's score, so that a lucky few do not lift it."""
PRIOR_PLAYERS = 50
"""Added to an opening's players, so that the tastes of a rare opening's few do not count for much."""
LEAST_IN_BAND = 100
SHOWN = 3
LEAST_CHANCE = 0.015
"""The part of the colour's games under which an opening goes after all the others."""
OFTEN, TAKEN_UP, CLOSE = 0.5, 0.3, 0.5
"""The powers of three weights: how often it would come up, how many choose it, and how little must change."""
RARELY_TAKEN = 0.005
BAD_SCORE = -0.02
"""Points a game against par, under which an opening scores badly."""
UNSOUND = (100, 70)
"""Centipawns by which the engine has its player worse: with Black, and with White."""
RISKY, NEEDED = 0.6, 4.0
"""The weight of an opening that scores badly; and what is added for each point a game dropped there now."""
REAL_GAMES, REAL_SHARE = 3, 0.02
"""The games and the share from which an opening is a real part of a repertoire."""


@dataclass(frozen=True)
class Learner:
    games: Mapping[str, int]
    """The player's games, by opening."""
    known: Collection[str]
    rating: int | None
    tree: Tree = field(default_factory=dict)
    """The tree of their games with the colour that is asked about."""


@dataclass(frozen=True)
class Level:
    percentile: float
    basis: str
    """openings, rating, or none."""


@dataclass(frozen=True)
class Factors:
    """Each 0-1."""

    similarity: float
    fit: float
    results: float
    novelty: float

    @property
    def total(self) -> float:
        return SIMILARITY * self.similarity + FIT * self.fit + RESULTS * self.results + NOVELTY * self.novelty


@dataclass(frozen=True)
class Recommendation:
    node: Node
    factors: Factors
    step: float
    """Its percentile of complexity, less the player's level."""
    similar: tuple[str, ...]
    """The player's openings that lead to it most."""
    related: tuple[str, ...]
    """The opening's other strongest links."""
    connections: int
    chance: float = 0.0
    """The share of the player's games with this colour in which they could choose it."""
    so_far: Results = field(default_factory=Results)
    """The player's results from the position in which it is chosen."""
    unsound: bool = False
    """Whether the engine dislikes it."""

    @property
    def is_stretch(self) -> bool:
        return self.step > STRETCH


def level_of(network: Network, learner: Learner, white: bool) -> Level:
    """The median of their openings with this colour, or failing that with the other."""
    nodes = [node for name in learner.games if (node := network.node_named(name))]
    if nodes := [node for node in nodes if node.opening.white == white] or nodes:
        return Level(median(node.percentile for node in nodes), "openings")
    if learner.rating:
        return Level(min(1.0, max(0.0, (learner.rating - 1000) / 1000)), "rating")
    return Level(0.0, "none")


def band_for(network: Network, rating: int | None) -> int | None:
    """The rating's band, or None if the network has too few players there to speak for it."""
    return band_of(rating) if rating and network.bands[band_of(rating)].players >= LEAST_IN_BAND else None


def candidates(network: Network, learner: Learner, white: bool) -> list[int]:
    """The openings that could be recommended, most played first."""
    return [
        at
        for at, opening in enumerate(node.opening for node in network.nodes)
        if opening.white == white and opening.is_a_choice and opening.name not in learner.known
    ]


def recommend(
    network: Network, learner: Learner, white: bool, count: int, table: ClubTable | None = None
) -> list[Recommendation]:
    """The best openings first, by the paper's four factors and by how often the player would get to play
    each."""
    level, band = level_of(network, learner, white).percentile, band_for(network, learner.rating)
    own = _played_with(network, learner, white)
    pulls, family_shares, reach = _pulls(network, learner, white), _family_shares(own), Reach(own)
    nodes = {at: network.nodes[at] for at in candidates(network, learner, white)}
    near = {at: reach.of(node.opening) for at, node in nodes.items()}
    linked = _scaled(
        {at: sum(pulls[at].values()) * _at_home(nodes[at], band) * math.sqrt(near[at]) for at in nodes}
    )
    players = _scaled(
        {at: (node if band is None else node.bands[band]).players for at, node in nodes.items()}
    )
    # Links alone know only the players that the network was built from, who may all be masters.
    on_the_way = _scaled({at: near[at] * players[at] for at in nodes})
    similarity = _scaled({at: linked[at] + on_the_way[at] for at in nodes})
    factors = {
        at: Factors(
            similarity=similarity[at],
            fit=math.exp(-(((node.percentile - level - GROWTH) / FIT_WIDTH) ** 2) / 2),
            results=POPULARITY_PART * math.sqrt(players[at])
            + (1 - POPULARITY_PART) * _score(network, node, band),
            novelty=1 - family_shares.get(node.opening.family, 0),
        )
        for at, node in nodes.items()
    }
    table = table or club_table()
    meeting = Meeting(table, learner.tree, white, learner.rating)
    chances = {at: meeting.chance(node.opening) for at, node in nodes.items()}
    risky = {
        at
        for at, node in nodes.items()
        if chances[at] and (_is_unsound(node.opening, table) or _scores_badly(network, node, band))
    }

    def rank(at: int) -> tuple[bool, float, float]:
        opening, chance = nodes[at].opening, chances[at]
        if not chance:
            return True, 0, -factors[at].total
        weight = (
            chance**OFTEN
            * (meeting.take_up(opening) + RARELY_TAKEN) ** TAKEN_UP
            * near[at] ** CLOSE
            * _need(meeting.results(opening))
        )
        return chance < LEAST_CHANCE, -factors[at].total * weight * (RISKY if at in risky else 1), 0

    real = _real_parts(own)
    return [
        replace(
            _explained(network, at, factors[at], level, pulls[at], reach, real),
            chance=chances[at],
            so_far=meeting.results(nodes[at].opening),
            unsound=_is_unsound(nodes[at].opening, table),
        )
        for at in sorted(factors, key=rank)[:count]
    ]


def _need(results: Results) -> float:
    """How much a change is needed: more than 1 where what the player does there now goes badly."""
    dropped = results.games * (0.5 - (results.score or 0)) / (results.games + 20)
    return 1 + NEEDED * max(0, dropped)


def _is_unsound(opening: Opening, table: ClubTable) -> bool:
    moves = table.moves(turns_in(opening.moves)[-2], None)
    scores = (one.centipawns or 0 for one in moves if one.move == opening.moves[-1])
    return any((-score if opening.white else score) > UNSOUND[opening.white] for score in scores)


def _scores_badly(network: Network, node: Node, band: int | None) -> bool:
    """Whether it is under par at the rating, if only by chance. That is enough to rank it lower."""
    if band is None or not (surplus := node.bands[band].surplus).count:
        return False
    return surplus.value - network.bands[band].surplus[node.opening.white] < BAD_SCORE


def _real_parts(own: Mapping[Opening, int]) -> set[str]:
    least = max(REAL_GAMES, REAL_SHARE * sum(own.values()))
    return {opening.name for opening, games in own.items() if games >= least and opening.is_a_choice}


def _pulls(network: Network, learner: Learner, white: bool) -> dict[int, dict[str, float]]:
    """For each opening, the player's own that are linked to it, by the share of their players who play it."""
    pulls: dict[int, dict[str, float]] = defaultdict(dict)
    for name, games in learner.games.items():
        if node := network.node_named(name):
            weight = math.log1p(games) * (1 if node.opening.white == white else OTHER_COLOUR)
            for link in network.links[network.index[name]]:
                pulls[link.node][name] = weight * link.shared / (node.players + PRIOR_PLAYERS)
    return pulls


def _at_home(node: Node, band: int | None) -> float:
    """Links come from players of all ratings, so an opening counts for less where few at this one play it."""
    return 1 if band is None else math.sqrt((node.bands[band].players + 1) / (node.players + 5))


def _played_with(network: Network, learner: Learner, white: bool) -> dict[Opening, int]:
    nodes = ((network.node_named(name), games) for name, games in learner.games.items())
    return {node.opening: games for node, games in nodes if node and node.opening.white == white}


def _family_shares(own: Mapping[Opening, int]) -> dict[str, float]:
    games: Counter[str] = Counter()
    for opening, count in own.items():
        games[opening.family] += count
    return {family: count / games.total() for family, count in games.items()}


def _scaled(values: Mapping[int, float]) -> dict[int, float]:
    largest = max(values.values(), default=0) or 1
    return {at: value / largest for at, value in values.items()}


def _score(network: Network, node: Node, band: int | None) -> float:
    """An opening's results factor: 0.5 at par for its colour, and 1 from five points in a hundred above."""
    if band is None:
        return 0.5
    surplus = node.bands[band].surplus
    edge = surplus.value - network.bands[band].surplus[node.opening.white]
    return min(1.0, max(0.0, 0.5 + 10 * edge * surplus.count / (surplus.count + PRIOR_GAMES)))


def _explained(
    network: Network,
    at: int,
    factors: Factors,
    level: float,
    pulls: dict[str, float],
    reach: Reach,
    real: set[str],
) -> Recommendation:
    node, links = network.nodes[at], network.links[at]
    leading_to_it = [*sorted(pulls, key=lambda name: -pulls[name]), *reach.nearest(node.opening)]
    similar = tuple(name for name in dict.fromkeys(leading_to_it) if name in real)[:SHOWN]
    linked = (network.nodes[link.node].opening for link in links)
    same_colour = (one.name for one in linked if one.is_a_choice and one.white == node.opening.white)
    related = [name for name in same_colour if name not in similar]
    return Recommendation(node, factors, node.percentile - level, similar, tuple(related[:SHOWN]), len(links))

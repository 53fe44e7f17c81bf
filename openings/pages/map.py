"""The map of the network, with one player's openings on it."""

from dataclasses import dataclass
from itertools import islice

from openings.network.values import Network
from openings.pages.origin import Origin, origin_of
from openings.repertoire import Repertoire

MOST_LINKS = 8


@dataclass(frozen=True)
class Spot:
    name: str
    white: bool
    place: tuple[float, float]
    players: int
    games: int
    """The player's own."""
    links: tuple[int, ...]
    """The spot's links, the strongest first, as places in the list of spots."""


@dataclass(frozen=True)
class MapPage:
    spots: list[Spot]
    off_the_map: list[str]
    """The player's openings that are too rare in the network to have a place."""
    origin: Origin

    @property
    def lit(self) -> int:
        return sum(spot.games > 0 for spot in self.spots)


def map_page(network: Network, repertoire: Repertoire) -> MapPage:
    games = {one.opening.name: one.results.games for one in repertoire.played}
    spots = []
    for node, links in zip(network.nodes, network.links, strict=True):
        if node.place:
            shown = tuple(islice((link.node for link in links if network.nodes[link.node].place), MOST_LINKS))
            own = games.pop(node.opening.name, 0)
            spots.append(Spot(node.opening.name, node.opening.white, node.place, node.players, own, shown))
    return MapPage(spots, list(games), origin_of(network))

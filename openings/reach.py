"""How nearly a player's own moves already lead to an opening."""

from collections import Counter
from collections.abc import Mapping

from openings.naming import Opening

OPENNESS = 3
"""A new first move is credited with one game, and each later move with this many times more."""


class Reach:
    def __init__(self, games: Mapping[Opening, int]) -> None:
        """The player's games in each of their openings with one colour."""
        self._games = games
        self._through: Counter[tuple[str, ...]] = Counter()
        for opening, count in games.items():
            for plies in range(len(opening.moves) + 1):
                self._through[opening.moves[:plies]] += count

    def of(self, opening: Opening) -> float:
        """How near an opening is: 1 if no move on the way is against habit; near 0 for a French player's
        1...e5."""
        reach = 1.0
        for move, ply in enumerate(range(0 if opening.white else 1, len(opening.moves), 2)):
            chose, could_have = self._through[opening.moves[: ply + 1]], self._through[opening.moves[:ply]]
            reach *= (chose + OPENNESS**move) / (could_have + OPENNESS**move)
        return reach

    def nearest(self, opening: Opening) -> list[str]:
        """The player's openings that share at least a move of each side with it, the longest way first."""
        near = [own for own in self._games if own.shared_plies(opening) >= 2]
        near.sort(key=lambda own: (-own.shared_plies(opening), -self._games[own]))
        return [own.name for own in near]

"""How often a player would get to play an opening."""

from functools import cache

from openings.club.table import ClubTable
from openings.estimates import Results
from openings.naming import Opening
from openings.position_keys import START, positions_after
from openings.shares import PRIOR_GAMES, reply_shares
from openings.tree import Tree

OPEN_MIND = 2
"""The games for which the club's habits stand in for the player's, where they have none of their own."""


class Meeting:
    def __init__(self, table: ClubTable, tree: Tree, white: bool, rating: int | None) -> None:
        """`tree` is of the player's games with that colour."""
        self._table, self._tree, self._white, self._rating = table, tree, white, rating
        self._shares, self._club_shares = cache(self._shares_at), cache(self._club)

    def chance(self, opening: Opening) -> float:
        """The share of their games that reach the point where it is chosen, if they change nothing before."""
        chance = 1.0
        for ply, position in enumerate(turns_in(opening.moves)[: self._choice(opening)]):
            chance *= self._shares(position, (ply % 2 == 0) == self._white).get(opening.moves[ply], 0)
            if not chance:
                break
        return chance

    def results(self, opening: Opening) -> Results:
        """The player's results from that point so far."""
        fork = self._tree.get(turns_in(opening.moves)[self._choice(opening)])
        return fork.results if fork else Results()

    def take_up(self, opening: Opening) -> float:
        """The share of club players who, at that point, choose it and get it."""
        share = 1.0
        for ply in range(self._choice(opening), len(opening.moves)):
            share *= self._club_shares(turns_in(opening.moves)[ply]).get(opening.moves[ply], 0)
        return share

    def _choice(self, opening: Opening) -> int:
        """The plies before the player's last move in it."""
        last = len(opening.moves) - 1
        return max(0, last - ((last % 2 == 0) != self._white))

    def _club(self, position: str) -> dict[str, float]:
        return {one.move: one.share for one in self._table.moves(position, self._rating)}

    def _shares_at(self, position: str, own_turn: bool) -> dict[str, float]:
        return reply_shares(
            self._table, self._tree, position, self._rating, OPEN_MIND if own_turn else PRIOR_GAMES
        )


@cache
def turns_in(moves: tuple[str, ...]) -> list[str]:
    """The positions of a named opening, from the start."""
    return [START, *positions_after(moves)]

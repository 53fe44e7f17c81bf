"""How often each reply is to be expected: the club's shares, drawn toward what the player has really met."""

from collections import Counter

from openings.club.table import ClubTable
from openings.tree import Tree

PRIOR_GAMES = 15
"""The player's own games that weigh as much as the club's table."""


def reply_shares(
    table: ClubTable, tree: Tree, position: str, rating: int | None, prior: float = PRIOR_GAMES
) -> dict[str, float]:
    fork = tree.get(position)
    counts = Counter({one.move: one.results.games for one in fork.branches} if fork else {})
    club = {one.move: prior * one.share for one in table.moves(position, rating)}
    total = counts.total() + prior
    return {move: (counts[move] + club.get(move, 0)) / total for move in {**counts, **club}}

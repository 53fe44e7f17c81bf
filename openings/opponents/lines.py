"""The lines that are likeliest to arise between a player and one opponent."""

import heapq
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from openings.estimates import Results
from openings.position_keys import START, position_after
from openings.tree import Tree
from openings.usual_lines import Line

LONGEST = 14
"""Plies."""
SECOND_CHOICE = 0.1
"""How likely the player is taken to be to choose any move but their first."""


@dataclass(frozen=True)
class LikelyLine:
    line: Line
    theirs: Results
    """The opponent's results in the games that reached the line's last position."""
    is_known: bool
    """Whether the player has a move ready after the opponent's last."""


def likely_lines(theirs: Tree, own_moves: Callable[[str], list[str]], white: bool) -> Iterator[LikelyLine]:
    """The main line, and then each time the likeliest turning that has not been taken yet.

    `own_moves` gives the player's moves in a position, their first choice first.
    """
    turnings: list[tuple[float, Line]] = [(-1.0, ())] if START in theirs else []
    while turnings:
        chance, line = heapq.heappop(turnings)
        while len(line) < LONGEST and (moves := _moves(theirs, own_moves, line, white)):
            (move, share), *others = moves
            for other, part in others:
                heapq.heappush(turnings, (chance * part, (*line, other)))
            chance, line = chance * share, (*line, move)
        if found := _described(theirs, own_moves, line, white):
            yield found


def _moves(
    theirs: Tree, own_moves: Callable[[str], list[str]], line: Line, white: bool
) -> list[tuple[str, float]]:
    position = position_after(line)
    fork = theirs.get(position)
    met = [(one.move, one.results.games / fork.results.games) for one in fork.branches] if fork else []
    if (len(line) % 2 == 0) != white:
        return met
    own = own_moves(position)
    # With no first move of the player's to go by, the opponent's own games lead the way.
    return [(move, SECOND_CHOICE if at else 1) for at, move in enumerate(own)] or (
        met if len(line) < 2 else []
    )


def _described(
    theirs: Tree, own_moves: Callable[[str], list[str]], line: Line, white: bool
) -> LikelyLine | None:
    """The line as far as the opponent has had it. None if they have no move in it."""
    their_last = len(line) - ((len(line) % 2 == 1) == white)
    if their_last < 1:
        return None
    is_known = bool(own_moves(position_after(line[:their_last])))
    for shown in (line, line[:their_last]):
        if results := _results_in(theirs, shown):
            return LikelyLine(shown, results, is_known)
    return None


def _results_in(theirs: Tree, line: Line) -> Results | None:
    """A position that one game reached has no fork, but may be a branch of the fork before it."""
    if fork := theirs.get(position_after(line)):
        return fork.results
    before = theirs.get(position_after(line[:-1]))
    return next((one.results for one in before.branches if one.move == line[-1]), None) if before else None

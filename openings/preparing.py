"""Preparing for one opponent from their games."""

from collections.abc import Sequence
from dataclasses import dataclass

from openings.estimates import Results
from openings.game_opening import GameOpening
from openings.leaks import LEAST_REPEATS
from openings.position_keys import PLIES, START, positions_after
from openings.repertoire import Played, study
from openings.tree import Branch, Tree

SHOWN_OPENINGS = 6


@dataclass(frozen=True)
class Target:
    """A line to steer for."""

    name: str
    line: tuple[str, ...]
    theirs: Results
    par: float
    """The score that the opponent's other games predict."""
    yours: Results
    firm: bool


@dataclass(frozen=True)
class Plan:
    white: bool
    """The colour of the player who is preparing."""
    theirs: Results
    """The opponent's, with the other colour."""
    openings: tuple[Played, ...]
    likely_line: tuple[str, ...]
    """Each side's most played move in turn, for as long as the opponent's is a habit."""
    targets: tuple[Target, ...]
    """Where the opponent scores below their own par; those that the player knows best come first."""


def prepare(own: dict[bool, Tree], opponents_games: Sequence[GameOpening]) -> list[Plan]:
    """With White, then with Black. The games are from the opponent's side, oldest first."""
    repertoire, trees = study(opponents_games)
    plans = []
    for white in (True, False):
        theirs = repertoire.results(not white)
        targets = [
            Target(
                leak.name, leak.line, leak.results, leak.par, _results_after(own[white], leak.line), leak.firm
            )
            for leak in repertoire.leaks
            if leak.white != white
        ]
        plans.append(
            Plan(
                white=white,
                theirs=theirs,
                openings=tuple(repertoire.played_as(not white)[:SHOWN_OPENINGS]),
                likely_line=() if theirs.thin else _likely_line(own[white], trees[not white], white),
                targets=tuple(sorted(targets, key=lambda target: (not target.firm, -target.yours.games))),
            )
        )
    return plans


def _results_after(tree: Tree, line: Sequence[str]) -> Results:
    fork = tree.get(positions_after(line)[-1])
    return fork.results if fork else Results()


def _likely_line(own: Tree, theirs: Tree, white: bool) -> tuple[str, ...]:
    line: list[str] = []
    position = START
    while len(line) < PLIES:
        branches = [branch for branch in _branches(theirs, position) if branch.results.games >= LEAST_REPEATS]
        if (len(line) % 2 == 0) == white:
            branches = [*_branches(own, position), *branches]
        if not branches:
            break
        line.append(branches[0].move)
        position = positions_after(line)[-1]
    return tuple(line)


def _branches(tree: Tree, position: str) -> tuple[Branch, ...]:
    return tree[position].branches if position in tree else ()

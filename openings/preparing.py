"""Preparing for one opponent from their games."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from openings.estimates import Results
from openings.game_opening import GameOpening
from openings.kept.book import Book
from openings.leaks import LEAST_REPEATS
from openings.naming import name_of
from openings.opponents.lines import LikelyLine, likely_lines
from openings.position_keys import PLIES, START, positions_after
from openings.repertoire import Played, study
from openings.tree import Branch, Tree

SHOWN_OPENINGS = 6
HOMEWORK = 3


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
class Homework:
    """A line to look at before the game."""

    name: str
    line: tuple[str, ...]
    why: str
    """weak: they score badly in it; unprepared: the player has no move ready at its end; or likely."""
    theirs: Results


@dataclass(frozen=True)
class Plan:
    white: bool
    """The colour of the player who is preparing."""
    theirs: Results
    """The opponent's repertoire with the other colour."""
    openings: tuple[Played, ...]
    likely_line: tuple[str, ...]
    """Each side's most played move in turn, for as long as the opponent's is a habit."""
    targets: tuple[Target, ...]
    """The lines where the opponent scores below their own par.

    Those that the player knows best come first.
    """
    to_look_at: tuple[Homework, ...] = ()


def prepare(
    own: dict[bool, Tree],
    opponents_games: Sequence[GameOpening],
    kept: Mapping[bool, Book | None] | None = None,
) -> list[Plan]:
    """The plans with White and with Black. The games are from the opponent's side, oldest first."""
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
        targets.sort(key=lambda target: (not target.firm, -target.yours.games))
        own_moves = partial(_own_moves, own[white], (kept and kept[white]) or None)
        plans.append(
            Plan(
                white=white,
                theirs=theirs,
                openings=tuple(repertoire.played_as(not white)[:SHOWN_OPENINGS]),
                likely_line=() if theirs.thin else _likely_line(own[white], trees[not white], white),
                targets=tuple(targets),
                to_look_at=_homework(targets, likely_lines(trees[not white], own_moves, white)),
            )
        )
    return plans


def _own_moves(tree: Tree, book: Book | None, position: str) -> list[str]:
    return (book and book.moves.get(position)) or [branch.move for branch in _branches(tree, position)]


def _homework(targets: Sequence[Target], likely: Iterable[LikelyLine]) -> tuple[Homework, ...]:
    """The lines to prepare: the opponent's surest weak one, and then the likeliest."""
    found = [Homework(one.name, one.line, "weak", one.theirs) for one in targets[:1]]
    for one in likely:
        if len(found) == HOMEWORK:
            break
        if all(other.line[: len(one.line)] != one.line for other in found):
            named = name_of(positions_after(one.line))
            why = "likely" if one.is_known else "unprepared"
            found.append(Homework(named.name if named else "", one.line, why, one.theirs))
    return tuple(found)


def _results_after(tree: Tree, line: Sequence[str]) -> Results:
    fork = tree.get(positions_after(line)[-1])
    return fork.results if fork else Results()


def _likely_line(own: Tree, theirs: Tree, white: bool) -> tuple[str, ...]:
    line: list[str] = []
    position = START
    while len(line) < PLIES:
        if (len(line) % 2 == 0) == white:
            branches = _branches(own, position)
        else:
            branches = tuple(one for one in _branches(theirs, position) if one.results.games >= LEAST_REPEATS)
        if not branches:
            break
        line.append(branches[0].move)
        position = positions_after(line)[-1]
    return tuple(line)


def _branches(tree: Tree, position: str) -> tuple[Branch, ...]:
    return tree[position].branches if position in tree else ()

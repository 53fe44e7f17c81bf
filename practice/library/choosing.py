"""Choosing library positions by habit or by pattern, near a difficulty."""

import random
from collections.abc import Collection, Iterable, Iterator

from django.db.models import QuerySet

from coaching.forecasts.rating import player_rating
from practice.library.endings import ENDINGS
from practice.library.shipped import LibraryPosition, shipped_positions, sources_of
from practice.models import Puzzle

BEGINNER = 700
"""The level of a player with no rated games."""
SPREAD = 150
ENDINGS_ABOVE = 200
"""Rating points by which a basic ending may be above the player's level, and still come first."""
PUZZLES_AT_ONCE = 200
MATES = ("mate", "backRankMate")


def level_of(player_id: int) -> int:
    return player_rating(player_id) or BEGINNER


def near_level(
    habit: str, level: int, seed: object, known: Collection[str] = ()
) -> Iterator[LibraryPosition]:
    """A habit's positions that are not `known`, roughly the nearest first.

    The basic endings that the player should know lead.
    """
    sources = sources_of(habit)
    should_know = range(level - 4 * ENDINGS_ABOVE, level + ENDINGS_ABOVE + 1)
    basic = [one for one in ENDINGS if one.habit == habit and one.difficulty in should_know]
    yield from sorted((one for one in basic if one.fen not in known), key=lambda one: one.difficulty)
    others = [one for one in (*shipped_positions(), *ENDINGS) if one.habit in sources and one not in basic]
    loaded = _loaded(Puzzle.objects.filter(habit__in=sources), level, len(known))
    yield from _nearest([*others, *loaded], level, seed, known)


def on_theme(
    pattern: str, level: int, seed: object, known: Collection[str] = ()
) -> Iterator[LibraryPosition]:
    shipped = [one for one in shipped_positions() if one.pattern == pattern]
    loaded = _loaded(Puzzle.objects.filter(pattern=pattern), level, len(known))
    return _nearest([*shipped, *loaded], level, seed, known)


def mates_in_one_near(level: int, seed: object, known: Collection[str] = ()) -> Iterator[LibraryPosition]:
    mates = (
        one for one in shipped_positions() if one.pattern in MATES and not one.played and len(one.line) == 1
    )
    return _nearest(mates, level, seed, known)


def _nearest(
    positions: Iterable[LibraryPosition], level: int, seed: object, known: Collection[str]
) -> Iterator[LibraryPosition]:
    dice = random.Random(str(seed))
    nearest = sorted(positions, key=lambda one: abs(one.difficulty - level) + dice.uniform(0, SPREAD))
    return (one for one in nearest if one.fen not in known)


def _loaded(puzzles: QuerySet[Puzzle], level: int, skipped: int) -> list[LibraryPosition]:
    near = puzzles.filter(difficulty__gte=level - SPREAD).order_by("difficulty")[: PUZZLES_AT_ONCE + skipped]
    return [
        LibraryPosition(
            one.fen,
            one.habit,
            tuple(one.line.split()),
            one.difficulty,
            last_move=one.last_move,
            pattern=one.pattern,
        )
        for one in near
    ]

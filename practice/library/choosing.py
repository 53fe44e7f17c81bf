"""Choosing library positions for a player."""

import random
from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache

from coaching.forecasts.rating import player_rating
from engine.drills.composing import kind_for, set_problem
from engine.drills.point import is_mate
from engine.drills.problem import Kind, Problem
from engine.drills.scoring import options_of, score_moves
from engine.uci.stockfish import Stockfish
from games.notation import board_after
from practice.library.endings import ENDINGS
from practice.library.shipped import LibraryPosition, shipped_positions, sources_of
from practice.models import Exercise, Puzzle

BEGINNER = 700
"""The level of a player with no rated games."""
SPREAD = 150
ENDINGS_ABOVE = 200
"""Rating points by which a basic ending may be above the player's level, and still come first."""
PUZZLES_AT_ONCE = 200


def level_of(player_id: int) -> int:
    return player_rating(player_id) or BEGINNER


def near_level(
    habit: str, level: int, seed: object, known: Collection[str] = ()
) -> Iterator[LibraryPosition]:
    """The positions not `known`, roughly the nearest first.

    The basic endings that the player should know lead.
    """
    sources, dice = sources_of(habit), random.Random(str(seed))
    puzzles = Puzzle.objects.filter(habit__in=sources, difficulty__gte=level - SPREAD).order_by("difficulty")
    positions = [
        *(one for one in (*shipped_positions(), *ENDINGS) if one.habit in sources),
        *(
            LibraryPosition(
                one.fen, one.habit, tuple(one.line.split()), one.difficulty, last_move=one.last_move
            )
            for one in puzzles[: PUZZLES_AT_ONCE + len(known)]
        ),
    ]

    def distance(one: LibraryPosition) -> float:
        basic = (
            one.goal
            and one.habit == habit
            and level - 4 * ENDINGS_ABOVE <= one.difficulty <= level + ENDINGS_ABOVE
        )
        return one.difficulty - 10_000 if basic else abs(one.difficulty - level) + dice.uniform(0, SPREAD)

    return (one for one in sorted(positions, key=distance) if one.fen not in known)


def mates_in_one_near(level: int, seed: object, known: Collection[str] = ()) -> Iterator[LibraryPosition]:
    """The last move of each line that ends in mate."""
    dice, mates = random.Random(str(seed)), _last_mating_moves()
    nearest = sorted(mates, key=lambda one: abs(one.difficulty - level) + dice.uniform(0, SPREAD))
    return (one for one in nearest if one.fen not in known)


def library_exercise(engine: Stockfish, position: LibraryPosition, habit: str) -> Exercise:
    """An unsaved exercise, of no kind if the position has no fair answer."""
    if problem := set_from_library(engine, position, habit):
        return Exercise.posing(problem, Exercise.Source.LIBRARY, last_move=position.last_move or "")
    return Exercise(source=Exercise.Source.LIBRARY, fen=position.fen)


def set_from_library(engine: Stockfish, position: LibraryPosition, habit: str) -> Problem | None:
    if position.goal is None:
        return set_problem(engine, position.fen, kind_for(habit), position.played)
    engine.new_game()
    board = board_after(position.fen)
    problem = Problem(Kind.PLAYOUT, position.fen, options_of(board, score_moves(engine, board)))
    return replace(problem, goal=position.goal)


@cache
def _last_mating_moves() -> list[LibraryPosition]:
    return [
        LibraryPosition(
            board_after(one.fen, one.line[:-1]).fen(), "missed_tactic", one.line[-1:], one.difficulty
        )
        for one in shipped_positions()
        if is_mate(one.fen, one.line)
    ]

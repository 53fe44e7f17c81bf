"""Positions that a player keeps reaching and scores badly from. No engine is needed to find them."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from openings.estimates import Results
from openings.leaks import LEAST_REPEATS
from openings.naming import name_of
from openings.position_keys import START, position_after, positions_after
from openings.tree import SHOWN_GAMES, Visit, by_next_move

MOST_SUSPECTS = 20
MOST_SIDELINES = 3
RARE = 4
"""Games. A move that was met no more often cannot be judged by itself."""
LEAST_GAP, LEAST_ERRORS = 0.05, 1.0
"""How far under par a score must be: in points a game, and in standard errors."""
SPREAD = 0.5
"""The standard deviation of one game's result, at most."""
RECENT_GAMES = 400
"""How many of a colour's games are recent. A position that none of them reached is no longer played."""


@dataclass(frozen=True)
class Tried:
    move: str
    results: Results


@dataclass(frozen=True)
class Sideline:
    """Another of the opponent's less usual moves at the same point."""

    line: tuple[str, ...]
    results: Results
    played: str | None
    tried: tuple[str, ...] = ()
    """All the player's answers to it."""


@dataclass(frozen=True)
class Suspect:
    white: bool
    name: str
    line: tuple[str, ...]
    """The player's most usual way to the position, in which they are to move."""
    results: Results
    par: float
    """The score that all their games with this colour predict against these opponents."""
    tried: tuple[Tried, ...]
    """The player's moves there, the most played first."""
    games: tuple[int, ...]
    """The newest games that reached it, newest first."""
    source: int
    """The newest game that went by `line`."""
    sidelines: tuple[Sideline, ...]
    together: Results
    """The results with all the sidelines, where those go badly too."""
    points_lost: float
    """The points lost in the games of `together`."""
    share: float
    """The part of the colour's games that `together` makes up."""
    overlaps: tuple[int, ...] = ()
    """The places in the colour's list of the suspects that are mostly the same games."""

    @property
    def played(self) -> Tried:
        return _costliest(self.tried)

    @property
    def evidence(self) -> float:
        """Standard errors under par."""
        return self.points_lost / SPREAD / math.sqrt(self.together.games)


def find_suspects(visits: dict[str, list[Visit]]) -> list[Suspect]:
    """The suspect positions, the surest first. `visits` are of one colour's games, oldest first."""
    everything = visits.get(START, [])
    if not everything:
        return []
    usual = fmean(played_game.surplus for played_game, _ in everything)
    recent = {id(played_game) for played_game, _ in everything[-RECENT_GAMES:]}
    found: list[tuple[Suspect, set[int]]] = []
    for games in visits.values():
        played_game, ply = games[-1]
        own_turn = (ply % 2 == 0) == played_game.white
        is_current = own_turn and len(games) >= LEAST_REPEATS and id(played_game) in recent
        if is_current and _goes_badly(games, usual, 0) and any(by_next_move(games)):
            suspect, group = _suspect(games, visits, usual)
            if suspect.evidence >= LEAST_ERRORS:
                found.append((suspect, {id(one) for one, _ in group}))
    found.sort(key=lambda pair: (-pair[0].evidence, -pair[0].results.games, pair[0].line))
    del found[MOST_SUSPECTS:]
    return [
        replace(suspect, overlaps=tuple(at for at, (_, other) in enumerate(found) if _overlap(own, other)))
        for suspect, own in found
    ]


def _tried(games: Sequence[Visit]) -> tuple[Tried, ...]:
    return tuple(Tried(move, _results(some)) for move, some in by_next_move(games))


def _costliest(tried: Sequence[Tried]) -> Tried:
    """The most played, or of those that tie, the one with the worst results."""
    return max(tried, key=lambda one: (one.results.games, -(one.results.score or 0)))


def _overlap(one: set[int], other: set[int]) -> bool:
    return 2 * len(one & other) > min(len(one), len(other))


def _points_lost(games: Sequence[Visit], usual: float) -> float:
    return sum(usual - played_game.surplus for played_game, _ in games)


def _goes_badly(games: Sequence[Visit], usual: float, errors: float) -> bool:
    least = max(LEAST_GAP * len(games), errors * SPREAD * math.sqrt(len(games)))
    return fmean(played_game.score for played_game, _ in games) < 0.5 and _points_lost(games, usual) >= least


def _results(games: Sequence[Visit]) -> Results:
    return Results.of(played_game.score for played_game, _ in games)


def _suspect(games: list[Visit], visits: dict[str, list[Visit]], usual: float) -> tuple[Suspect, list[Visit]]:
    """A suspect, and all the games that it stands for."""
    line = Counter(tuple(played_game.moves[:ply]) for played_game, ply in games).most_common(1)[0][0]
    named, newest, results = name_of(positions_after(line)), games[-1][0], _results(games)
    sidelines = _sidelines(line, visits, usual)
    own = {id(played_game) for played_game, _ in games}
    group = games + [visit for _, some in sidelines for visit in some if id(visit[0]) not in own]
    answered = (_sideline((*line[:-1], move), some) for move, some in sidelines)
    suspect = Suspect(
        white=newest.white,
        name=named.name if named else newest.opening.name,
        line=line,
        results=results,
        par=min(1.0, (results.score or 0) + _points_lost(games, usual) / len(games)),
        tried=_tried(games),
        games=tuple(played_game.game for played_game, _ in games[: -SHOWN_GAMES - 1 : -1]),
        source=next(
            played_game.game for played_game, ply in reversed(games) if tuple(played_game.moves[:ply]) == line
        ),
        sidelines=tuple(one for one in answered if one.played)[:MOST_SIDELINES],
        together=_results(group),
        points_lost=_points_lost(group, usual),
        share=len(group) / len(visits[START]),
    )
    return suspect, group


def _sidelines(
    line: tuple[str, ...], visits: dict[str, list[Visit]], usual: float
) -> list[tuple[str, list[Visit]]]:
    """The opponent's other moves but the main one, if all are rare and together they go badly.

    All of them count, since the lost ones alone would always look bad.
    """
    lesser = list(by_next_move(visits.get(position_after(line[:-1]), [])))[1:] if line else []
    others = [(move, some) for move, some in lesser if move != line[-1]]
    if not 0 < len(others) < len(lesser) or len(lesser[0][1]) > RARE:
        return []
    return others if _goes_badly([visit for _, some in others for visit in some], usual, LEAST_ERRORS) else []


def _sideline(line: tuple[str, ...], games: Sequence[Visit]) -> Sideline:
    tried = _tried([(played_game, ply + 1) for played_game, ply in games])
    played = _costliest(tried).move if tried else None
    return Sideline(line, _results(games), played, tuple(one.move for one in tried))

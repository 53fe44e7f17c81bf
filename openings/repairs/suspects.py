"""The moves that a player repeats and that may be mistakes. No engine is needed to find them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from engine.chances import win_chance
from engine.drills.scoring import GOOD_ENOUGH
from openings.club.table import club_table
from openings.estimates import Results
from openings.leaks import LEAST_REPEATS
from openings.naming import name_of
from openings.position_keys import START, position_after, positions_after
from openings.tree import SHOWN_GAMES, Visit, by_next_move

MOST_SUSPECTS = 200
"""For a colour. The engine looks at each."""
RECENT_GAMES = 400
"""A move has been given up once more games than this have passed without it, and more than it lasted."""
LEAST_GAP = 0.05
"""Points a game under par, from which a move scores badly."""


@dataclass(frozen=True)
class Tried:
    move: str
    results: Results


@dataclass(frozen=True)
class Suspect:
    white: bool
    name: str
    line: tuple[str, ...]
    """The player's most usual way to the position, in which they are to move."""
    results: Results
    """Of all the games that reached the position."""
    par: float
    """The score that all their games with this colour predict against these opponents."""
    tried: tuple[Tried, ...]
    """The suspect move, and then the player's others there, the most played first."""
    games: tuple[int, ...]
    """The newest games in which it was played, newest first."""
    source: int
    """The newest of them that went by `line`."""

    @property
    def played(self) -> Tried:
        return self.tried[0]

    @property
    def scores_badly(self) -> bool:
        return (self.played.results.score or 0) < min(0.5, self.par - LEAST_GAP)


def find_suspects(visits: dict[str, list[Visit]]) -> list[Suspect]:
    """The suspects, the most played first. `visits` are of one colour's games, oldest first."""
    everything = visits.get(START, [])
    if not everything:
        return []
    usual = fmean(played_game.surplus for played_game, _ in everything)
    games_since = {id(played_game): since for since, (played_game, _) in enumerate(reversed(everything))}
    found = []
    for games in visits.values():
        played_game, ply = games[-1]
        if (ply % 2 == 0) != played_game.white or len(games) < LEAST_REPEATS:
            continue
        for move, same in by_next_move(games):
            first, last = (games_since[id(same[end][0])] for end in (0, -1))
            if len(same) < LEAST_REPEATS or last > max(RECENT_GAMES, first - last):
                continue
            line = Counter(tuple(one.moves[:plies]) for one, plies in same).most_common(1)[0][0]
            if not _is_known_to_be_sound(line, move):
                found.append(_suspect(line, move, games, usual))
    return sorted(found, key=lambda one: (-one.played.results.games, one.line))[:MOST_SUSPECTS]


def _is_known_to_be_sound(line: Sequence[str], move: str) -> bool:
    """By the club table's evals.

    The eval of the move before counts as well as those of the other moves, since club players may all miss
    the best one.
    """
    white = len(line) % 2 == 0
    chances = _club_chances(line, white)
    before = _club_chances(line[:-1], white).get(line[-1]) if line else 0
    if before is None or move not in chances:
        return False
    return max(before, *chances.values()) - chances[move] <= GOOD_ENOUGH


def _club_chances(line: Sequence[str], white: bool) -> dict[str, float]:
    """One side's win chance after each of the club's moves at the end of a line."""
    return {
        one.move: win_chance(one.centipawns if white else -one.centipawns)
        for one in club_table().moves(position_after(line), None)
        if one.centipawns is not None
    }


def _results(games: Sequence[Visit]) -> Results:
    return Results.of(played_game.score for played_game, _ in games)


def _suspect(line: tuple[str, ...], move: str, games: Sequence[Visit], usual: float) -> Suspect:
    moves = dict(by_next_move(games))
    same = moves.pop(move)[::-1]
    named, newest = name_of(positions_after(line)), same[0][0]
    return Suspect(
        white=newest.white,
        name=named.name if named else newest.opening.name,
        line=line,
        results=_results(games),
        par=max(0.0, min(1.0, usual + fmean(one.score - one.surplus for one, _ in games))),
        tried=tuple(Tried(each, _results(some)) for each, some in [(move, same), *moves.items()]),
        games=tuple(one.game for one, _ in same[:SHOWN_GAMES]),
        source=next(one.game for one, ply in same if tuple(one.moves[:ply]) == line),
    )

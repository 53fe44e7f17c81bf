"""A move tree whose transpositions are merged."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from openings.estimates import Results
from openings.game_opening import GameOpening
from openings.position_keys import START

SHOWN_GAMES = 5


@dataclass(frozen=True)
class Branch:
    move: str
    results: Results
    """The results of the games in which this move was played here, not of all that reached the next
    position."""
    game: int
    """The newest of those games."""


@dataclass(frozen=True)
class Fork:
    results: Results
    """The results of the games that reached this position, by any move order."""
    branches: tuple[Branch, ...]
    """The moves played here, most played first."""
    games: tuple[int, ...]
    """The newest games that reached it, newest first."""


Tree = Mapping[str, Fork]
"""The forks, by position. Apart from the start, it holds only those that two games reached."""

Visit = tuple[GameOpening, int]
"""A game, and the plies that it took to reach a position."""


def visits_of(played_games: Sequence[GameOpening]) -> dict[str, list[Visit]]:
    """The games that reached each position. A game that repeats one counts once."""
    visits: dict[str, list[Visit]] = defaultdict(list)
    for played_game in played_games:
        for ply, position in enumerate((START, *played_game.positions)):
            earlier = visits[position]
            if not earlier or earlier[-1][0] is not played_game:
                earlier.append((played_game, ply))
    return {position: games for position, games in visits.items() if len(games) > 1 or position == START}


def by_next_move(visits: Sequence[Visit]) -> Iterator[tuple[str, list[Visit]]]:
    """The visits grouped by their next move, most played first."""
    moves: dict[str, list[Visit]] = defaultdict(list)
    for played_game, ply in visits:
        if ply < len(played_game.moves):
            moves[played_game.moves[ply]].append((played_game, ply))
    return iter(sorted(moves.items(), key=lambda item: (-len(item[1]), item[0])))


def grow(visits: dict[str, list[Visit]]) -> Tree:
    """The games must have been given oldest first."""
    return {
        position: Fork(
            _results(games),
            tuple(Branch(move, _results(some), some[-1][0].game) for move, some in by_next_move(games)),
            tuple(played_game.game for played_game, _ in games[: -SHOWN_GAMES - 1 : -1]),
        )
        for position, games in visits.items()
    }


def _results(visits: Sequence[Visit]) -> Results:
    return Results.of(played_game.score for played_game, _ in visits)

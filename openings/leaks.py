"""Lines in which a player scores less than in their other games, and the moves that they repeat there."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist, fmean, pstdev

from openings.estimates import ENOUGH_GAMES, Results
from openings.game_opening import GameOpening
from openings.naming import name_of
from openings.position_keys import START, positions_after
from openings.tree import SHOWN_GAMES, Visit, by_next_move, visits_of

FALSE_DISCOVERY_RATE = 0.1
WORTH_WATCHING = 0.05
"""The one-sided p under which a line is mentioned, though it may well be chance."""
MOST_LEAKS = 4
MOST_HABITUAL = 16
LEAST_REPEATS = 3


@dataclass(frozen=True)
class HabitualMove:
    line: tuple[str, ...]
    """The moves before it."""
    move: str
    times: int
    game: int
    """The newest game in which it was played. `line` is that game's move order."""


@dataclass(frozen=True)
class Leak:
    white: bool
    name: str
    line: tuple[str, ...]
    """The player's most usual way to it."""
    results: Results
    par: float
    """The score that their other games with this colour predict against these opponents."""
    firm: bool
    """Whether it stands out even among all the lines that were tested."""
    last_played: dt.date | None
    games: tuple[int, ...]
    habitual: tuple[HabitualMove, ...]
    """The player's moves that recur in these games, in positions that go badly. The commonest first."""

    @property
    def points_lost(self) -> float:
        return self.results.games * (self.par - (self.results.score or 0))

    @property
    def key(self) -> str:
        """Changes whenever its games do."""
        return f"{self.white:d} {self.results.games} {self.games[0]} {' '.join(self.line)}"


def find_leaks(visits: dict[str, list[Visit]]) -> list[Leak]:
    """The leaks in one colour's games, the surest first."""
    tests = _tests(visits)
    firm = _discoveries([test.weighted for test in tests])
    leaks: list[Leak] = []
    told: list[set[int]] = []
    for rank, test in enumerate(tests):
        own = {id(played_game) for played_game, _ in test.games}
        # A line and its continuation are mostly the same games, and so the same leak.
        is_new = all(2 * len(own & other) <= min(len(own), len(other)) for other in told)
        if is_new and test.chance <= WORTH_WATCHING and len(leaks) < MOST_LEAKS:
            told.append(own)
            leaks.append(_leak(test.games, test.gap, rank < firm, visits))
    return leaks


@dataclass(frozen=True)
class _Test:
    games: list[Visit]
    gap: float
    """Points a game, against the player's other games, allowing for the opponents' ratings."""
    chance: float
    """The one-sided p of so low a score."""
    weighted: float
    """`chance` over the line's relative size, so that hundreds of side lines do not drown a main one."""


def _tests(visits: dict[str, list[Visit]]) -> list[_Test]:
    surpluses = [played_game.surplus for played_game, _ in visits.get(START, ())]
    lines = _distinct_lines(visits, len(surpluses))
    if not lines or not (spread := pstdev(surpluses)):
        return []
    total, usual_size = sum(surpluses), fmean(map(len, lines))
    tests = []
    for games in lines:
        inside, rest = sum(played_game.surplus for played_game, _ in games), len(surpluses) - len(games)
        gap = inside / len(games) - (total - inside) / rest
        chance = NormalDist(0, spread * math.sqrt(1 / len(games) + 1 / rest)).cdf(gap)
        tests.append(_Test(games, gap, chance, chance * usual_size / len(games)))
    return sorted(tests, key=lambda test: test.weighted)


def _distinct_lines(visits: dict[str, list[Visit]], all_games: int) -> list[list[Visit]]:
    """The lines to test. Of positions that the very same games reached, only the first is kept."""
    lines: dict[tuple[int, ...], list[Visit]] = {}
    for games in visits.values():
        if ENOUGH_GAMES <= len(games) <= all_games - ENOUGH_GAMES:
            lines.setdefault(tuple(id(played_game) for played_game, _ in games), games)
    return list(lines.values())


def _discoveries(chances: Sequence[float]) -> int:
    """How many of the sorted p-values pass Benjamini and Hochberg's test."""
    step = FALSE_DISCOVERY_RATE / max(1, len(chances))
    return max((rank for rank, chance in enumerate(chances, 1) if chance <= rank * step), default=0)


def _leak(games: Sequence[Visit], gap: float, firm: bool, visits: dict[str, list[Visit]]) -> Leak:
    played_games = [played_game for played_game, _ in games]
    line = Counter(tuple(played_game.moves[:ply]) for played_game, ply in games).most_common(1)[0][0]
    named, newest = name_of(positions_after(line)), played_games[-1]
    par = min(1.0, fmean(played_game.score for played_game in played_games) - gap)
    return Leak(
        white=newest.white,
        name=named.name if named else newest.opening.name,
        line=line,
        results=Results.of(played_game.score for played_game in played_games),
        par=par,
        firm=firm,
        last_played=newest.started.date() if newest.started else None,
        games=tuple(played_game.game for played_game in played_games[: -SHOWN_GAMES - 1 : -1]),
        habitual=_habitual(played_games, visits, par),
    )


def _habitual(
    played_games: Sequence[GameOpening], visits: dict[str, list[Visit]], par: float
) -> tuple[HabitualMove, ...]:
    found = []
    for position, games in visits_of(played_games).items():
        if fmean(played_game.score for played_game, _ in visits[position]) >= min(par, 0.5):
            continue
        for move, same in by_next_move(games):
            played_game, ply = same[-1]
            if len(same) >= LEAST_REPEATS and (ply % 2 == 0) == played_game.white:
                found.append(HabitualMove(tuple(played_game.moves[:ply]), move, len(same), played_game.game))
    return tuple(sorted(found, key=lambda one: (-one.times, len(one.line)))[:MOST_HABITUAL])

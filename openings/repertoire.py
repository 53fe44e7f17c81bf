"""What a player opens with, summed up from their games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from games import scales
from openings.estimates import Mean, Results
from openings.game_opening import GameOpening
from openings.leaks import Leak, find_leaks
from openings.naming import Opening, openings_on_the_way
from openings.network.bands import STAGES, stage_of
from openings.position_keys import START
from openings.repairs.suspects import Suspect, find_suspects
from openings.tree import SHOWN_GAMES, Tree, grow, visits_of
from openings.usual_lines import Line, usual_lines

STYLE_GAMES = 500


@dataclass(frozen=True)
class Played:
    """One of a player's openings."""

    opening: Opening
    results: Results
    learning: tuple[Mean, ...]
    """Points a game above the ratings' prediction, at each stage of experience."""
    games: tuple[int, ...]
    """Its newest games, newest first."""


@dataclass(frozen=True)
class Temperament:
    """How sharply the player's newest games went. Points are a game, above the ratings' prediction."""

    sharp_share: Mean
    when_sharp: Mean
    when_quiet: Mean


@dataclass(frozen=True)
class Repertoire:
    rating: int | None
    white: Results
    black: Results
    played: tuple[Played, ...]
    """The player's openings, most played first."""
    known: frozenset[str]
    """The openings that they have played, or have passed through on the way to another."""
    leaks: tuple[Leak, ...]
    learning: tuple[Mean, ...]
    """The learning curve, over the openings that reached the last stage, so that each stage holds the same
    ones."""
    temperament: Temperament
    suspects: tuple[Suspect, ...] = ()
    usual: tuple[tuple[Line, ...], tuple[Line, ...]] = ((), ())
    """The lines that they usually play: with Black, then with White."""

    def suspects_as(self, white: bool) -> list[Suspect]:
        return [one for one in self.suspects if one.white == white]

    def results(self, white: bool) -> Results:
        return self.white if white else self.black

    def played_as(self, white: bool) -> list[Played]:
        return [one for one in self.played if one.opening.white == white]


def study(played_games: Sequence[GameOpening]) -> tuple[Repertoire, dict[bool, Tree]]:
    """The repertoire and the trees of games given oldest first. The trees are by colour; True is White."""
    visits = {
        white: visits_of([one for one in played_games if one.white == white]) for white in (True, False)
    }
    trees = {white: grow(visits[white]) for white in visits}
    results = {white: tree[START].results if tree else Results() for white, tree in trees.items()}
    by_opening: dict[str, list[GameOpening]] = defaultdict(list)
    for played_game in played_games:
        by_opening[played_game.opening.name].append(played_game)
    groups = sorted(by_opening.values(), key=lambda games: (-len(games), games[0].opening.name))
    repertoire = Repertoire(
        rating=rating_in(played_games),
        white=results[True],
        black=results[False],
        played=tuple(map(_played, groups)),
        known=known_openings(played_games),
        leaks=(*find_leaks(visits[True]), *find_leaks(visits[False])),
        learning=_learning([games for games in groups if stage_of(len(games) - 1) == len(STAGES) - 1]),
        temperament=_temperament(played_games[-STYLE_GAMES:]),
        suspects=(*find_suspects(visits[True]), *find_suspects(visits[False])),
        usual=(_usual(played_games, False), _usual(played_games, True)),
    )
    return repertoire, trees


def rating_in(played_games: Sequence[GameOpening]) -> int | None:
    return scales.recent_rating((one.scale, one.rating) for one in reversed(played_games))


def known_openings(played_games: Sequence[GameOpening]) -> frozenset[str]:
    """An opening counts only in games with the colour that chooses it."""
    return frozenset(
        name for one in played_games for name in openings_on_the_way(one.positions, white=one.white)
    )


def _usual(played_games: Sequence[GameOpening], white: bool) -> tuple[Line, ...]:
    return tuple(usual_lines([one for one in played_games if one.white == white]))


def _played(games: Sequence[GameOpening]) -> Played:
    newest = tuple(one.game for one in games[: -SHOWN_GAMES - 1 : -1])
    return Played(games[0].opening, Results.of(one.score for one in games), _learning([games]), newest)


def _learning(groups: Sequence[Sequence[GameOpening]]) -> tuple[Mean, ...]:
    stages: list[list[float]] = [[] for _ in STAGES]
    for games in groups:
        for earlier, played_game in enumerate(one for one in games if one.started):
            stages[stage_of(earlier)].append(played_game.surplus)
    return tuple(map(Mean.of, stages))


def _temperament(played_games: Sequence[GameOpening]) -> Temperament:
    return Temperament(
        Mean.of(one.sharp for one in played_games),
        Mean.of(one.surplus for one in played_games if one.sharp),
        Mean.of(one.surplus for one in played_games if not one.sharp),
    )

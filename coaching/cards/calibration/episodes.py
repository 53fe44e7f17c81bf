"""A player's performance before and after they started on a habit."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from coaching.cards.calibration.bounce import Stretch
from ratings.elo import rating_edge

BEFORE = 100
LATELY = 20
AFTER = 100
"""Games."""


@dataclass(frozen=True)
class RatedGame:
    rating: int
    opponent: int
    points: float


@dataclass(frozen=True)
class Start:
    """A player began to work on a habit."""

    game: int
    """The first game that they played afterwards, counted from 0."""
    whole_worth: float
    """The estimate, had all of the habit's losses been fixable."""
    estimate: float
    """The estimate as it was made, before rounding."""


@dataclass(frozen=True)
class Episode:
    """A start that has been followed to its end, with any others that came during it."""

    stretch: Stretch
    whole_worth: float
    estimate: float


@dataclass(frozen=True)
class Career:
    episodes: tuple[Episode, ...]
    ordinary: tuple[Stretch, ...]
    """Episodes from before the player practised. They show how far ratings bounce back unaided."""


def career_of(games: Sequence[RatedGame], starts: Sequence[Start]) -> Career:
    """Games and starts are oldest first."""
    episodes = []
    free_from = 0
    for start in starts:
        if start.game >= free_from and BEFORE <= start.game <= len(games) - AFTER:
            free_from = start.game + AFTER
            parts = [
                (one, (free_from - one.game) / AFTER) for one in starts if start.game <= one.game < free_from
            ]
            episodes.append(
                Episode(
                    _stretch(games, start.game),
                    sum(one.whole_worth * part for one, part in parts),
                    sum(one.estimate * part for one, part in parts),
                )
            )
    # The games just before a first start were picked by being bad, so no ordinary stretch may reach them.
    end = min(starts[0].game - BEFORE, len(games)) if starts else len(games)
    ordinary = tuple(_stretch(games, moment) for moment in range(end - AFTER, BEFORE - 1, -AFTER))
    return Career(tuple(episodes), ordinary)


def _stretch(games: Sequence[RatedGame], moment: int) -> Stretch:
    """Each figure is a performance rating less the rating at the moment itself.

    A rating takes dozens of games to catch up with a change, while performance shows it at once.
    """
    spans = games[moment - BEFORE : moment], games[moment - LATELY : moment], games[moment : moment + AFTER]
    return Stretch(*(_performance(span) - games[moment].rating for span in spans))


def _performance(games: Sequence[RatedGame]) -> float:
    return fmean(game.opponent for game in games) + rating_edge(fmean(game.points for game in games))

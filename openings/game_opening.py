"""The opening of one game, from one player's side."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from games import perspective
from games.perspective import Outcome
from games.record import GameRecord
from games.scales import Scale
from openings.naming import Opening, opening_of
from openings.position_keys import PLIES, positions_after
from openings.sharpness import is_sharp

_POINTS = {Outcome.WIN: 1.0, Outcome.DRAW: 0.5, Outcome.LOSS: 0.0}


@dataclass(frozen=True, slots=True)
class GameOpening:
    opening: Opening
    moves: Sequence[str]
    positions: Sequence[str]
    """The position after each of `moves`."""
    score: float
    expected: float | None
    """The score that the two ratings predict."""
    rating: int | None
    started: dt.datetime | None
    sharp: bool
    game: int = 0
    """The stored game's id; 0 for a game that is not stored."""
    scale: Scale | None = None
    """The scale of `rating`."""

    @property
    def white(self) -> bool:
        return self.opening.white

    @property
    def surplus(self) -> float:
        """Points above what the ratings predict. With no ratings, the players are taken for equals."""
        return self.score - (0.5 if self.expected is None else self.expected)


def game_openings(
    record: GameRecord, sides: Sequence[bool] = (True, False), game: int = 0
) -> list[GameOpening]:
    """A game's opening for each of `sides` (True is White); none if it does not count or began from a set-
    up."""
    if record.uncounted or record.start_fen:
        return []
    moves = record.moves[:PLIES]
    positions = positions_after(moves)
    sharp, scale = is_sharp(positions), Scale(record.site, record.speed)
    openings = []
    for white in sides:
        opening, outcome = opening_of(positions, white=white), perspective.outcome(record, white)
        if opening is None or outcome is None:
            return []
        own, other = perspective.ratings(record, white)
        expected = 1 / (1 + 10 ** ((other - own) / 400)) if own and other else None
        openings.append(
            GameOpening(
                opening, moves, positions, _POINTS[outcome], expected, own, record.started, sharp, game, scale
            )
        )
    return openings

"""What the cards need to know about each game."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from coaching.worth import Record
from games.perspective import Outcome


@dataclass(frozen=True)
class GameFacts:
    id: int
    started: dt.datetime
    outcome: Outcome
    has_clocks: bool = True
    rating: int | None = None
    reviewed: bool = False
    decided_by: tuple[str, ...] = ()
    """The habits that decided it, if it is a reviewed loss."""
    positions: tuple[str, ...] = ()
    """A habit for each position in it where that habit showed, punished or not."""

    @property
    def is_reviewed_loss(self) -> bool:
        return self.reviewed and self.outcome == Outcome.LOSS


def record_of(games: Iterable[GameFacts]) -> Record:
    counts = Counter(game.outcome for game in games)
    return Record(counts[Outcome.WIN], counts[Outcome.DRAW], counts[Outcome.LOSS])

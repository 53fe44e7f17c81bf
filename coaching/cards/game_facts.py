"""What the cards need to know about each game."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from coaching.cards.worth import Record
from coaching.reviews.tagging import Sighting
from engine.skills.habit_slips import SlipCount
from games.perspective import Outcome
from games.record import Speed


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
    slips: Mapping[str, SlipCount] | None = None
    """The game's slips, by habit. None if they have not been counted, or not been read."""

    @property
    def is_reviewed_loss(self) -> bool:
        return self.reviewed and self.outcome == Outcome.LOSS


def record_of(games: Iterable[GameFacts]) -> Record:
    counts = Counter(game.outcome for game in games)
    return Record(counts[Outcome.WIN], counts[Outcome.DRAW], counts[Outcome.LOSS])


def game_facts(game_id: int, columns: Mapping[str, Any], sightings: Sequence[Sighting] | None) -> GameFacts:
    """A game's facts, from its searchable columns and, if it has been reviewed, its sightings."""
    return GameFacts(
        id=game_id,
        started=columns["started"],
        outcome=Outcome(columns["outcome"]),
        has_clocks=columns["has_clocks"] and columns["speed"] != Speed.DAILY,
        rating=columns["rating"],
        reviewed=sightings is not None,
        decided_by=tuple([one.habit for one in sightings if one.decided]) if sightings else (),
        positions=tuple([one.habit for one in sightings if one.has_position]) if sightings else (),
    )

"""Figures that take all of a player's games to work out, kept for as long as those games stay as they are.

Only jobs keep a tally. Whatever changes a game or its tags calls `games.store.forget_tallies` in the same
transaction, and a page that finds none works the figure out itself.
"""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from accounts.models import User
from games.models import StoredTally
from games.store import lock_games_of
from jobs.owed import job_for

Value = TypeVar("Value")
VERSION = 1
"""Raise it when the arithmetic or the shape of any tally changes."""


@dataclass(frozen=True)
class Tally(Generic[Value]):
    player_id: int
    name: str
    kind: Any
    """The type of its value."""
    work: Callable[[], Value]
    inputs: object = None
    """All that it depends on besides the games. A tally that was kept for other inputs is not used."""
    unsettled_by: str = ""
    """A kind of job that changes it too. While the player has one, the kept value is not used."""

    def read(self) -> Value:
        kept = self._rows().filter(made_from=self._made_from()).values_list("encoded", flat=True).first()
        if not kept or (self.unsettled_by and job_for(self.unsettled_by, self.player_id)):
            return self.work()
        value: Value = msgspec.json.decode(kept, type=self.kind)
        return value

    def keep(self) -> Value:
        """Work it out afresh. Its empty row goes in first, so a change meanwhile leaves none to fill."""
        with transaction.atomic():
            lock_games_of(self.player_id)
            self._rows().delete()
            row = StoredTally(player_id=self.player_id, name=self.name, made_from=self._made_from())
            if User.objects.filter(pk=self.player_id).exists():
                row.save()
        value = self.work()
        self._rows().filter(pk=row.pk).update(encoded=msgspec.json.encode(value).decode())
        return value

    def _rows(self) -> QuerySet[StoredTally]:
        return StoredTally.objects.filter(player_id=self.player_id, name=self.name)

    def _made_from(self) -> str:
        return hashlib.sha256(msgspec.json.encode([VERSION, self.inputs], order="sorted")).hexdigest()

"""A player's cards, from their stored games."""

import datetime as dt
from dataclasses import dataclass

from coaching.cards import Coaching, coach
from coaching.fraction import fixable_fraction
from coaching.history import GameFacts
from coaching.selection import Window, choose_window, date_span, facts_of
from games.perspective import Outcome


@dataclass(frozen=True)
class Overview:
    window: Window
    games: list[GameFacts]
    """Newest first."""
    coaching: Coaching

    @property
    def dates(self) -> tuple[dt.date, dt.date] | None:
        return date_span(self.games)

    @property
    def unreviewed_losses(self) -> list[int]:
        return [game.id for game in self.games if game.outcome == Outcome.LOSS and not game.reviewed]

    def decided_by(self, habit: str) -> list[int]:
        """The losses that a card counts, newest first."""
        card = self.coaching.card_for(habit)
        tagged = [game.id for game in self.games if habit in game.decided_by]
        return tagged[: card.decided] if card else []


def overview_of(player_id: int, scale_key: str = "", period_key: str = "") -> Overview | None:
    """None if the player has no game that counts."""
    window = choose_window(player_id, scale_key, period_key)
    if window is None:
        return None
    games = facts_of(window.games())
    return Overview(window, games, coach(games, fixable_fraction()))

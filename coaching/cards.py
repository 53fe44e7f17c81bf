"""From a window of games to the cards. The page, the API and the terminal all show what this returns."""

import datetime as dt
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from coaching.history import GameFacts, record_of
from coaching.status import Standing, Status
from coaching.worth import MIN_REVIEWED_LOSSES, Record, Worth, share_scale, split_credit
from engine.habits import HABITS, Habit

MIN_POSITIONS_TO_LEAD = 5
"""Positions from the player's own losses that a habit needs before it is the one to start on."""


@dataclass(frozen=True)
class Card:
    habit: Habit
    status: Status
    decided: int
    """Whole losses that carry its tag."""
    credit: float
    """The same losses, with a shared one counted as half."""
    worth: Worth
    positions: int
    since: dt.datetime | None = None
    scaled: bool = False
    """Its share was scaled down, together with the others, to keep their total at 1."""

    @property
    def elo(self) -> int | None:
        return self.worth.elo if self.status == Status.ACTIVE else None

    @property
    def headline(self) -> str | None:
        return self.worth.headline if self.status == Status.ACTIVE else None

    @property
    def shared(self) -> int:
        """Losses that it decided together with another habit."""
        return round(2 * (self.decided - self.credit))

    @property
    def reason(self) -> str:
        reviewed = self.worth.reviewed_losses
        text = f"Decided {self.decided} of your {reviewed} reviewed {'loss' if reviewed == 1 else 'losses'}"
        return f"{text} since it came back" if self.since else text

    @property
    def withheld(self) -> str | None:
        """Why the card has no number."""
        if self.elo is not None:
            return None
        if self.status != Status.ACTIVE:
            return _NOTHING_TO_FIX[self.status]
        if (needed := MIN_REVIEWED_LOSSES - self.worth.reviewed_losses) > 0:
            return f"Needs {needed} more reviewed {'loss' if needed == 1 else 'losses'}"
        return "Too small to put a number on"


_NOTHING_TO_FIX = {
    Status.SEEN_ONCE: "Seen once",
    Status.IMPROVING: "Improving",
    Status.RESOLVED: "Resolved",
    Status.STRENGTH: "A strength",
}


@dataclass(frozen=True)
class Coaching:
    """Everything that the Coaching tab says about one window."""

    record: Record
    reviewed_losses: int
    untagged_losses: int
    cards: tuple[Card, ...]
    """The lead, the other cards with a number by size, then the rest."""
    lead: Card | None
    total: Worth
    """All active habits together."""
    cannot_tell: tuple[Habit, ...]
    """Clock habits, when no reviewed loss has clocks."""

    @property
    def losses_needed(self) -> int:
        return max(0, MIN_REVIEWED_LOSSES - self.reviewed_losses)

    @property
    def numbered(self) -> list[Card]:
        return [card for card in self.cards if card.elo is not None]

    @property
    def unnumbered(self) -> list[Card]:
        return [card for card in self.cards if card.elo is None]

    def card_for(self, key: str) -> Card | None:
        return next((card for card in self.cards if card.habit.key == key), None)


def coach(
    games: Sequence[GameFacts], fixable_fraction: float, standings: Mapping[str, Standing] | None = None
) -> Coaching:
    standings = standings or {}
    record = record_of(games)
    losses = [game for game in games if game.is_reviewed_loss]
    windows = {habit.key: _own_window(losses, standings.get(habit.key)) for habit in HABITS}
    credit = {
        key: split_credit(loss.decided_by for loss in own).get(key, 0.0) for key, own in windows.items()
    }
    shares = {key: credit[key] / len(own) if own else 0.0 for key, own in windows.items()}
    scale = share_scale(shares)
    positions = Counter(habit for loss in losses for habit in loss.positions)

    cards = []
    for habit in HABITS:
        own = windows[habit.key]
        decided = sum(habit.key in loss.decided_by for loss in own)
        standing = standings.get(habit.key, Standing(Status.ACTIVE))
        if standing == Standing(Status.ACTIVE) and decided == 0:
            continue
        status = Status.SEEN_ONCE if standing == Standing(Status.ACTIVE) and decided == 1 else standing.status
        worth = Worth(record, len(own), shares[habit.key] * scale, fixable_fraction)
        cards.append(
            Card(
                habit,
                status,
                decided,
                credit[habit.key],
                worth,
                positions[habit.key],
                standing.since,
                scale < 1,
            )
        )

    cards.sort(key=lambda card: (card.elo is None, card.status != Status.ACTIVE, -card.worth.share))
    lead = next((card for card in cards if card.elo and card.positions >= MIN_POSITIONS_TO_LEAD), None)
    cards.sort(key=lambda card: card is not lead)
    active_share = sum(card.worth.share for card in cards if card.status == Status.ACTIVE)
    blind = bool(losses) and not any(loss.has_clocks for loss in losses)
    return Coaching(
        record=record,
        reviewed_losses=len(losses),
        untagged_losses=sum(not loss.decided_by for loss in losses),
        cards=tuple(cards),
        lead=lead,
        total=Worth(record, len(losses), active_share, fixable_fraction),
        cannot_tell=tuple(habit for habit in HABITS if blind and habit.needs_clock and not credit[habit.key]),
    )


def _own_window(losses: list[GameFacts], standing: Standing | None) -> list[GameFacts]:
    if standing is None or standing.since is None:
        return losses
    return [loss for loss in losses if loss.started >= standing.since]

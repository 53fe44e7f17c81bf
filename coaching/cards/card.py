"""From a window of games to the cards. The page, the API and the terminal all show what this returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from coaching.cards.game_facts import GameFacts
from coaching.cards.habit_counts import HabitCount, HabitCounts, count_habits
from coaching.cards.ranking import suggested_focus
from coaching.cards.status import Standing, Status
from coaching.cards.uncertainty import fewest_tags, interval
from coaching.cards.worth import MIN_REVIEWED_LOSSES, Record, Worth
from coaching.reviews.tagging import FOCUSES
from engine.habits import HABITS, Habit
from engine.habits.routines import habits_of
from translations import _, gettext_noop, ngettext

MIN_POSITIONS_TO_LEAD = 5
"""Positions from the player's own losses that a habit needs before it is the one to start on."""


@dataclass(frozen=True)
class Card:
    habit: Habit
    standing: Standing
    decided: int
    """The number of losses that carry the habit's tag."""
    credit: float
    """The same losses, each divided by its number of tags."""
    worth: Worth
    positions: int
    scaled: bool
    """Whether its share was scaled down, together with the others, to keep their total at 1."""
    by_tags: tuple[int, ...] = ()
    """How many of the losses that the habit decided have one tag, how many two, and so on."""
    rivals: tuple[float, ...] = ()
    """For the top card, the credits of the habits that it was picked from."""

    @property
    def status(self) -> Status:
        return self.standing.status

    @property
    def interval(self) -> tuple[float, float] | None:
        """The 90% interval of its worth, in rating points."""
        return (
            interval(self.worth, self.decided, self.credit, self.by_tags, self.rivals) if self.elo else None
        )

    @property
    def elo(self) -> int | None:
        return self.worth.elo if self.status == Status.ACTIVE else None

    @property
    def headline(self) -> str | None:
        return self.worth.headline if self.status == Status.ACTIVE else None

    @property
    def shared(self) -> int:
        """The number of losses that it decided together with another habit."""
        return sum((self.by_tags or fewest_tags(self.decided, self.credit))[1:])

    @property
    def shared_in_halves(self) -> bool:
        return len(self.by_tags) <= 2

    @property
    def reason(self) -> str:
        reviewed = self.worth.reviewed_losses
        text = ngettext(
            "Decided {decided} of your {reviewed} reviewed loss",
            "Decided {decided} of your {reviewed} reviewed losses",
            reviewed,
        ).format(decided=self.decided, reviewed=reviewed)
        return _("{text} since it came back").format(text=text) if self.standing.since else text

    @property
    def withheld(self) -> str | None:
        """Why the card has no number."""
        if self.elo is not None:
            return None
        if self.status != Status.ACTIVE:
            return _(_NOTHING_TO_FIX[self.status])
        if (needed := MIN_REVIEWED_LOSSES - self.worth.reviewed_losses) > 0:
            return ngettext(
                "Needs {count} more reviewed loss", "Needs {count} more reviewed losses", needed
            ).format(count=needed)
        return _("Too small to count")


_NOTHING_TO_FIX = {
    Status.SEEN_ONCE: gettext_noop("Seen once"),
    Status.IMPROVING: gettext_noop("Improving"),
    Status.RESOLVED: gettext_noop("Resolved"),
    Status.STRENGTH: gettext_noop("A strength"),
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
    """The largest card that has a number and enough positions to practise."""
    total: Worth
    """The worth of all active habits together."""
    cannot_tell: tuple[Habit, ...]
    """The habits that need clock times, when no reviewed loss has clocks."""
    too_close: tuple[Habit, ...]
    """The top two habits, when these games cannot tell which costs more."""
    routine: Card | None = None
    """The card of the habits that the checking routine treats."""
    suggested: Habit | None = None
    """The focus that these games point to, or None while no card can lead."""
    focus: Habit | None = None
    """The one thing to work on: a habit or the routine."""

    @property
    def focus_card(self) -> Card | None:
        """The focus's card, or None if it decided none of these losses."""
        return self.card_for(self.focus.key) if self.focus else None

    def habits_in(self, key: str) -> list[str]:
        """The habits that a card counts."""
        active = {card.habit.key for card in self.cards if card.status == Status.ACTIVE}
        return [habit for habit in habits_of(key) if habit == key or habit in active]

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
        return self._cards_by_key.get(key)

    @cached_property
    def _cards_by_key(self) -> dict[str, Card]:
        return {card.habit.key: card for card in (*self.cards, self.routine) if card}


def coach(
    games: Sequence[GameFacts], fixable_fraction: float, standings: Mapping[str, Standing] | None = None
) -> Coaching:
    return priced(count_habits(games, standings or {}), fixable_fraction)


def priced(habit_counts: HabitCounts, fixable_fraction: float, focus: str = "") -> Coaching:
    """The cards of some counts. `focus` is the player's own; without it, the ranking suggests one."""

    def card_of(count: HabitCount) -> Card:
        return Card(
            habit=FOCUSES[count.habit],
            standing=count.standing,
            decided=count.decided,
            credit=count.credit,
            worth=Worth(habit_counts.record, count.reviewed_losses, count.share, fixable_fraction),
            positions=count.positions,
            scaled=habit_counts.scaled,
            by_tags=count.by_tags,
        )

    cards = [card_of(count) for count in habit_counts.counts]
    cards.sort(key=lambda card: (card.elo is None, card.status != Status.ACTIVE))
    can_lead = [card for card in cards if card.elo and card.positions >= MIN_POSITIONS_TO_LEAD]
    lead = next(iter(can_lead), None)
    suggested = suggested_focus(habit_counts, [card.habit.key for card in can_lead])
    cards.sort(key=lambda card: card is not lead)
    if cards:
        cards[0] = replace(cards[0], rivals=tuple(card.credit for card in cards[1:] if card.credit))
        lead = lead and cards[0]
    active_share = sum(card.worth.share for card in cards if card.status == Status.ACTIVE)
    counted = {card.habit.key for card in cards}
    close = tuple(card.habit for card in cards if card.habit.key in habit_counts.too_close and card.elo)
    return Coaching(
        record=habit_counts.record,
        reviewed_losses=habit_counts.reviewed_losses,
        untagged_losses=habit_counts.untagged_losses,
        cards=tuple(cards),
        lead=lead,
        total=Worth(habit_counts.record, habit_counts.reviewed_losses, active_share, fixable_fraction),
        cannot_tell=tuple(
            habit
            for habit in HABITS
            if habit.needs_clock and not (habit_counts.has_clocks or habit.key in counted)
        ),
        too_close=close if len(close) == 2 else (),
        routine=card_of(habit_counts.routine) if habit_counts.routine else None,
        suggested=FOCUSES.get(suggested),
        focus=FOCUSES.get(focus or suggested),
    )

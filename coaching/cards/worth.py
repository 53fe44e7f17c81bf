"""What fixing a habit is worth, in rating points."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from ratings.elo import clamp, rating_edge
from translations import _

DEFAULT_FIXABLE_FRACTION = 1 / 3
"""The part of a habit's losses that fixing it would rescue. An admin can change it."""
RESCUED_POINTS = 0.5
"""A rescued loss is a draw at best."""
MIN_REVIEWED_LOSSES = 6
STEP = 5
"""A worth below this is noise; the rest are rounded to multiples of it."""


@dataclass(frozen=True)
class Record:
    """A player's results over all games in the window, reviewed or not."""

    wins: int
    draws: int
    losses: int

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def points(self) -> float:
        return self.wins + self.draws / 2

    @property
    def score(self) -> float:
        return self.points / self.games if self.games else 0.0

    @property
    def loss_rate(self) -> float:
        return self.losses / self.games if self.games else 0.0


@dataclass(frozen=True)
class Worth:
    """An estimate, with every step that leads to it."""

    record: Record
    reviewed_losses: int
    share: float
    """The habit's part of the reviewed losses, 0-1."""
    fixable_fraction: float

    @property
    def losses_behind(self) -> float:
        """The reviewed share, carried over to all losses."""
        return self.record.losses * self.share

    @property
    def rescued(self) -> float:
        return self.losses_behind * self.fixable_fraction

    @property
    def points(self) -> float:
        return self.rescued * RESCUED_POINTS

    @property
    def gain(self) -> float:
        """What the score rises by, 0-1."""
        return self.record.loss_rate * self.share * RESCUED_POINTS * self.fixable_fraction

    @property
    def new_score(self) -> float:
        return self.record.score + self.gain

    @property
    def clamped(self) -> bool:
        return any(clamp(score) != score for score in (self.record.score, self.new_score))

    @cached_property
    def raw_elo(self) -> float:
        return rating_edge(self.new_score) - rating_edge(self.record.score)

    @cached_property
    def elo(self) -> int | None:
        """The number on the card; None where it is withheld."""
        return shown_elo(self.raw_elo) if self.reviewed_losses >= MIN_REVIEWED_LOSSES else None

    @property
    def headline(self) -> str | None:
        return None if self.elo is None else _("Worth up to ~{elo} Elo").format(elo=self.elo)


def shown_elo(raw: float) -> int | None:
    """Hide before rounding; halves round up, where Python's `round` would go to the even side."""
    return None if raw < STEP else math.floor(raw / STEP + 0.5) * STEP


def split_credit(tags_by_loss: Iterable[Collection[str]]) -> dict[str, float]:
    """Losses credited to each habit. A game is lost only once, so its tags share it equally."""
    credit: dict[str, float] = defaultdict(float)
    for tags in tags_by_loss:
        for habit in tags:
            credit[habit] += 1 / len(tags)
    return dict(credit)


def share_scale(shares: Mapping[str, float]) -> float:
    """What to multiply all shares by, so that shares from different windows total at most 1."""
    total = math.fsum(shares.values())
    # Shares from one window can pass 1 by a rounding error alone.
    return 1 / total if total > 1 + 1e-9 else 1.0


def check_fixable_fraction(value: float) -> None:
    if not 0 < value <= 1:
        raise ValueError(_("The fixable fraction must be above 0 and at most 1."))

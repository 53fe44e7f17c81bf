"""Where and when a habit's losses happen: what their losing moves have most in common."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from scipy.special import ndtr

from engine.moves.bitboards import Flags, Ints
from engine.moves.difficulty import SLIP
from engine.skills.sample import AHEAD, Sample
from translations import _, gettext_noop

QUICK_SECONDS = (2, 3, 5, 10)
NOTABLE = 0.15
"""By how much the part of the losses must pass what is expected, for a pattern to be named."""
SURE = 1.96
"""The standard errors by which a pattern on the board must pass it too."""
FEWEST_LOSSES = 2


@dataclass(frozen=True)
class Circumstance:
    words: str
    fits: Callable[[Sample], Flags]
    implied_by: str = ""
    """A habit of which this would be no news."""
    least: float = 1 / 3
    """The part of the losses that must fit."""


CIRCUMSTANCES = (
    Circumstance(
        gettext_noop("{count} of these {losses} came in the opening."),
        lambda moves: moves.phase == 0,
        "opening_prep",
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came in the middlegame."), lambda moves: moves.phase == 1
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came in the endgame."),
        lambda moves: moves.phase == 2,
        "endgame_technique",
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came while you were ahead."),
        lambda moves: moves.chance > AHEAD,
        "conversion",
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came straight after your opponent had slipped."),
        lambda moves: moves.gift >= SLIP,
        "missed_tactic",
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came with under a tenth of your clock left."),
        lambda moves: moves.short_of_time,
        "time_trouble",
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came when you had Black."),
        lambda moves: moves.each_move([game.white for game in moves.games]) == 0,
        least=0.75,
    ),
    Circumstance(
        gettext_noop("{count} of these {losses} came when you had White."),
        lambda moves: moves.each_move([game.white for game in moves.games]) == 1,
        least=0.75,
    ),
)
QUICKLY = gettext_noop("{count} of these {losses} were played in under {seconds} seconds, with time in hand.")


@dataclass(frozen=True)
class Pattern:
    words: str
    count: int
    losses: int
    excess: float
    """The part of the losses that fit, less the part that one would expect."""
    seconds: int = 0

    @property
    def sentence(self) -> str:
        return _(self.words).format(count=self.count, losses=self.losses, seconds=self.seconds)


def patterns_of(sample: Sample, habit: str, lost_at: Mapping[int, int | None]) -> list[Pattern]:
    """Where a habit's losses happen: at most one pattern on the board and one on the clock.

    `lost_at` gives each loss's decisive ply by its id. Where no move lost it, the player's last stands in.
    """
    moves = np.array(list(_losing_moves(sample, lost_at)), int)
    if not len(moves) or not sample.in_doubt.any():
        return []
    on_board = []
    for one in CIRCUMSTANCES:
        fits = one.fits(sample)
        if one.implied_by != habit and fits[moves].mean() >= one.least:
            usual = fits[sample.in_doubt].mean()
            luck = SURE * np.sqrt(usual * (1 - usual) / len(moves))
            if (excess := fits[moves].mean() - usual) >= max(NOTABLE, luck):
                on_board.append(Pattern(one.words, int(fits[moves].sum()), len(lost_at), excess))
    quick = [_quick(sample, moves, seconds, len(lost_at)) for seconds in QUICK_SECONDS]
    best = (
        max((one for one in found if one.count >= FEWEST_LOSSES), key=lambda one: one.excess, default=None)
        for found in (on_board, [one for one in quick if one.excess >= NOTABLE])
    )
    return [pattern for pattern in best if pattern]


def _losing_moves(sample: Sample, lost_at: Mapping[int, int | None]) -> Iterator[int]:
    for number, game in enumerate(sample.games):
        if game.id in lost_at and len(own := np.flatnonzero(sample.game == number)):
            yield own[sample.ply[own] <= max(lost_at[game.id] or np.inf, sample.ply[own[0]])][-1]


def _quick(sample: Sample, moves: Ints, seconds: int, losses: int) -> Pattern:
    """The pattern of moving quickly, against how often peers would be as quick in the same positions."""
    moves = moves[sample.time_in_hand[moves]]
    peers = ndtr((np.log1p(seconds) - np.log1p(sample.usual[moves])) / sample.spread[moves])
    count = int((sample.spent[moves] < seconds).sum())
    return Pattern(QUICKLY, count, losses, float(count - peers.sum()) / losses, seconds)

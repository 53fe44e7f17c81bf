"""The time given to moves where peers often slip, while the clock allows it."""

from engine.moves.bitboards import Flags
from engine.skills.measure import Family, Measure, Unit
from engine.skills.peers import Peers
from engine.skills.totals import (
    Count,
    Times,
    time_totals,
)
from translations import gettext_noop

HARD = 0.2
"""The peers' chance of a slip."""


def hard_moves(peers: Peers) -> Flags:
    return peers.sample.time_in_hand & (peers.slip >= HARD)


def count(peers: Peers) -> Count:
    sample, hard = peers.sample, hard_moves(peers)
    return Count(Times(time_totals(sample, hard)), hard & sample.slip & (sample.spent < sample.usual))


MEASURE = Measure(
    key="hard_moves",
    family=Family.PACE,
    title=gettext_noop("Time on hard moves"),
    counted=gettext_noop("Your usual time on a hard move"),
    weakness=gettext_noop("You play hard moves too fast, though you have the time."),
    strength=gettext_noop("You stop and think on hard moves."),
    advice=gettext_noop(
        "When pieces can be taken on both sides, sit on your hands and work out each capture to its end."
    ),
    count=count,
    habit="rushing",
    needs_clock=True,
    unit=Unit.SECONDS,
)

"""Slips on the move after the player's own slip, against their other slips."""

from engine.moves.difficulty import SLIP
from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import (
    Count,
    slips_in,
)
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.lost_before >= SLIP)


MEASURE = Measure(
    key="after_a_slip",
    family=Family.POSITION,
    title=gettext_noop("After your own slip"),
    counted=gettext_noop("Slips straight after a slip of your own"),
    weakness=gettext_noop("One slip of yours tends to bring a second."),
    strength=gettext_noop("You recover well from your own slips."),
    advice=gettext_noop(
        "When you notice a mistake, take your hand off the mouse and look at the board as a new position."
    ),
    count=count,
)

"""Slips from a level position, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.sample import AHEAD, BEHIND
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    chance = peers.sample.chance
    return slips_in(peers, (chance >= BEHIND) & (chance <= AHEAD))


MEASURE = Measure(
    key="level",
    family=Family.STANDING,
    title=gettext_noop("When level"),
    counted=gettext_noop("Slips in level positions"),
    weakness=gettext_noop("In level positions you are often the first to go wrong."),
    strength=gettext_noop("You keep level positions level."),
    advice=gettext_noop("When nothing is on, improve your worst piece instead of forcing matters."),
    count=count,
)

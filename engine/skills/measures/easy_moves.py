"""Slips where peers seldom make one, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop

EASY = 0.08
"""The peers' chance of a slip."""


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.slip < EASY)


MEASURE = Measure(
    key="easy_moves",
    family=Family.POSITION,
    title=gettext_noop("Simple positions"),
    counted=gettext_noop("Slips in simple positions"),
    weakness=gettext_noop("You slip in simple positions, where your peers seldom do."),
    strength=gettext_noop("You seldom slip in simple positions."),
    advice=gettext_noop("Check the quiet moves too: is the square safe, and what was that piece guarding?"),
    count=count,
)

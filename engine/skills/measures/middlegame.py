"""Slips in the middlegame, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.phase == 1)


MEASURE = Measure(
    key="middlegame",
    family=Family.PHASE,
    title=gettext_noop("The middlegame"),
    counted=gettext_noop("Slips in the middlegame"),
    weakness=gettext_noop("You start to go wrong once the pieces are out."),
    strength=gettext_noop("You are at your steadiest in the middlegame."),
    advice=gettext_noop(
        "When you have castled and developed, stop once and find each side's loose pieces before you "
        "choose a plan."
    ),
    count=count,
)

"""Slips in the opening, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.phase == 0)


MEASURE = Measure(
    key="opening",
    family=Family.PHASE,
    title=gettext_noop("The opening"),
    counted=gettext_noop("Slips in the opening"),
    weakness=gettext_noop("The opening is where you go wrong most."),
    strength=gettext_noop("The opening is the safest part of your game."),
    advice=gettext_noop(
        "After each game, look up the first move that you were unsure of, and learn the right one."
    ),
    count=count,
    habit="opening_prep",
)

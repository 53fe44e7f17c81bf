"""Slips from a worse position, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.sample import BEHIND
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.chance < BEHIND)


MEASURE = Measure(
    key="behind",
    family=Family.STANDING,
    title=gettext_noop("When behind"),
    counted=gettext_noop("Slips while behind"),
    weakness=gettext_noop("A worse position soon becomes a lost one for you."),
    strength=gettext_noop("You defend stubbornly when you are behind."),
    advice=gettext_noop(
        "When you stand worse, protect everything and wait. Your opponent still has to win it."
    ),
    count=count,
)

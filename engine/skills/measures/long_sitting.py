"""Slips late in a long sitting, against those early in one."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop

LATE = 5
"""The first game of a sitting that counts as late."""


def count(peers: Peers) -> Count:
    sample = peers.sample
    place = sample.each_move([game.place or 0 for game in sample.games])
    return slips_in(peers, place >= LATE, place > 0)


MEASURE = Measure(
    key="long_sitting",
    family=Family.SITTING,
    title=gettext_noop("Late in a long sitting"),
    counted=gettext_noop("Slips from the fifth game of a sitting on"),
    weakness=gettext_noop("Your play falls off late in a long sitting."),
    strength=gettext_noop("You hold up well late in a long sitting."),
    advice=gettext_noop("Stop after four games, and take a quarter of an hour off."),
    count=count,
)

"""Slips with Black, against those with White."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    return slips_in(peers, sample.each_move([game.white for game in sample.games]) == 0)


MEASURE = Measure(
    key="colour",
    family=Family.COLOUR,
    title=gettext_noop("With Black"),
    counted=gettext_noop("Slips with Black"),
    weakness=gettext_noop("You go wrong more with Black than with White."),
    strength=gettext_noop("You are steadier with Black than with White."),
    advice=gettext_noop("Choose one answer to 1.e4 and one to 1.d4, and play only those for a month."),
    count=count,
)

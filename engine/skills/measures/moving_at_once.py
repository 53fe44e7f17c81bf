"""The part of the slips that were played far faster than peers play, with time in hand."""

from engine.skills.expectations import AT_ONCE, could_be_rushed
from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_played
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    return slips_played(peers, sample.at_once, peers.expect(AT_ONCE), could_be_rushed(sample))


MEASURE = Measure(
    key="moving_at_once",
    family=Family.PACE,
    title=gettext_noop("Moving at once"),
    counted=gettext_noop("Slips played at once, with time in hand"),
    weakness=gettext_noop("Many of your slips are played at once, with plenty of time left."),
    strength=gettext_noop("Few of your slips come from moving at once."),
    advice=gettext_noop("When a move looks obvious, find your opponent's best reply before you play it."),
    count=count,
    habit="rushing",
    needs_clock=True,
)

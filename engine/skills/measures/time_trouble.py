"""The part of the slips that were played with under a tenth of the clock left."""

from engine.skills.expectations import TIME_TROUBLE
from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_played
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    return slips_played(peers, sample.short_of_time, peers.expect(TIME_TROUBLE), sample.timed)


MEASURE = Measure(
    key="time_trouble",
    family=Family.CLOCK,
    title=gettext_noop("Time trouble"),
    counted=gettext_noop("Slips with under a tenth of your clock left"),
    weakness=gettext_noop("You run short of time, and then you slip."),
    strength=gettext_noop("Time trouble seldom costs you anything."),
    advice=gettext_noop(
        "Look at your clock at move 20. If less than half is left, play the first safe move you find "
        "until you have caught up."
    ),
    count=count,
    habit="time_trouble",
    needs_clock=True,
)

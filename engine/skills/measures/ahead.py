"""Slips from a better position, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.sample import AHEAD
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.chance > AHEAD)


MEASURE = Measure(
    key="ahead",
    family=Family.STANDING,
    title=gettext_noop("When ahead"),
    counted=gettext_noop("Slips while ahead"),
    weakness=gettext_noop("You relax when you are ahead."),
    strength=gettext_noop("You stay careful when you are ahead."),
    advice=gettext_noop(
        "Once you are ahead, begin each move by asking what your opponent's one remaining trick is."
    ),
    count=count,
    habit="conversion",
)

"""Slips over all moves, against what the rating would lead one to expect."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, Counts, slip_totals
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    return Count(Counts(slip_totals(peers, sample.in_doubt)), sample.slip)


MEASURE = Measure(
    key="all_moves",
    family=Family.OVERALL,
    title=gettext_noop("All moves"),
    counted=gettext_noop("Slips of any kind"),
    weakness=gettext_noop("You slip more often than players at your rating."),
    strength=gettext_noop("You slip less often than players at your rating."),
    advice=gettext_noop(
        "Before you let go of a piece, look at every check and capture that your opponent will have."
    ),
    count=count,
)

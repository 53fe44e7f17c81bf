"""Points scored in games that the player was losing."""

from engine.skills.expectations import FROM_LOSING, LOSING, first_reached, points
from engine.skills.measure import Family, Measure, Unit
from engine.skills.peers import Peers
from engine.skills.sample import BEHIND
from engine.skills.totals import Count, Counts, Totals
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    losing = (first_reached(sample, sample.chance <= LOSING) >= 0).astype(float)
    totals = Totals(losing, losing * points(sample), losing * peers.expect(FROM_LOSING))
    unsaved = sample.each_move(losing * (points(sample) == 0)) > 0
    return Count(Counts(totals, more_is_better=True), sample.slip & unsaved & (sample.chance < BEHIND))


MEASURE = Measure(
    key="saving",
    family=Family.STANDING,
    title=gettext_noop("Saving"),
    counted=gettext_noop("Points saved from losing positions"),
    weakness=gettext_noop("You save fewer bad positions than your peers do."),
    strength=gettext_noop("You save many games that look lost."),
    advice=gettext_noop(
        "Play on when you are losing: keep pieces on the board and make a threat with every move."
    ),
    count=count,
    unit=Unit.POINTS,
)

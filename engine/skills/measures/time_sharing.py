"""Whether time goes to the hard moves: the time on those, against the player's pace on easy ones."""

from engine.skills.measure import Family, Measure, Unit
from engine.skills.measures.easy_moves import EASY
from engine.skills.measures.hard_moves import hard_moves
from engine.skills.peers import Peers
from engine.skills.totals import Count, Times, time_totals
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample, hard = peers.sample, hard_moves(peers)
    easy = sample.time_in_hand & sample.in_doubt & (peers.slip < EASY)
    totals = Times(time_totals(sample, hard), time_totals(sample, easy))
    return Count(totals, hard & sample.slip & (sample.spent < sample.usual))


MEASURE = Measure(
    key="time_sharing",
    family=Family.PACE,
    title=gettext_noop("Where your time goes"),
    counted=gettext_noop("Time on a hard move, among players as quick as you on easy ones"),
    weakness=gettext_noop("You play hard and easy moves at much the same pace."),
    strength=gettext_noop("You save your time for the hard moves."),
    advice=gettext_noop(
        "Play recaptures and developing moves quickly, and spend what you save when pieces come into contact."
    ),
    count=count,
    habit="rushing",
    needs_clock=True,
    unit=Unit.SECONDS,
)

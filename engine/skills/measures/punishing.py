"""Slips on the move after the opponent's slip, against the player's other slips."""

from engine.moves.difficulty import SLIP
from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import (
    Count,
    slips_in,
)
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.gift >= SLIP)


MEASURE = Measure(
    key="punishing",
    family=Family.POSITION,
    title=gettext_noop("Punishing your opponent's slips"),
    counted=gettext_noop("Slips straight after your opponent's"),
    weakness=gettext_noop("You let your opponents' slips go unpunished."),
    strength=gettext_noop("You are quick to punish your opponents' slips."),
    advice=gettext_noop("After each of your opponent's moves, ask what that piece has stopped defending."),
    count=count,
    habit="missed_tactic",
)

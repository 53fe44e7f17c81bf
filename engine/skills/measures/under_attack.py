"""Slips while in check or with a piece attacked, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.threatened)


MEASURE = Measure(
    key="under_attack",
    family=Family.POSITION,
    title=gettext_noop("Under attack"),
    counted=gettext_noop("Slips while your king or a piece was attacked"),
    weakness=gettext_noop("You go wrong when something of yours is attacked."),
    strength=gettext_noop("You keep your head when something of yours is attacked."),
    advice=gettext_noop(
        "When you are attacked, find three answers (move, defend, hit back) before you pick one."
    ),
    count=count,
    habit="threat_response",
)

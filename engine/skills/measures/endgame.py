"""Slips in the endgame, against the player's other slips."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    return slips_in(peers, peers.sample.phase == 2)


MEASURE = Measure(
    key="endgame",
    family=Family.PHASE,
    title=gettext_noop("The endgame"),
    counted=gettext_noop("Slips in the endgame"),
    weakness=gettext_noop("Endgames go worse for you than the rest of the game."),
    strength=gettext_noop("You are steady in the endgame."),
    advice=gettext_noop(
        "Before a pawn move or an exchange in an ending, count the race that follows: neither can be "
        "taken back."
    ),
    count=count,
    habit="endgame_technique",
)

"""Slips in a game begun straight after a loss, against those in the player's other games."""

from engine.skills.measure import Family, Measure
from engine.skills.peers import Peers
from engine.skills.totals import Count, slips_in
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    after = sample.each_move([game.after_loss for game in sample.games]) > 0
    return slips_in(peers, after, sample.each_move([game.place or 0 for game in sample.games]) > 0)


MEASURE = Measure(
    key="after_a_loss",
    family=Family.SITTING,
    title=gettext_noop("The game after a loss"),
    counted=gettext_noop("Slips in games begun straight after a loss"),
    weakness=gettext_noop("You play worse straight after a loss."),
    strength=gettext_noop("A loss does not spoil your next game."),
    advice=gettext_noop("After a loss, look at the move that lost it before you start another game."),
    count=count,
)

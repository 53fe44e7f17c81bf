"""Points dropped in games that the player was winning."""

import numpy as np

from engine.skills.expectations import (
    FROM_WINNING,
    WINNING,
    first_reached,
    points,
)
from engine.skills.measure import Family, Measure, Unit
from engine.skills.peers import Peers
from engine.skills.totals import (
    Count,
    Counts,
    Totals,
)
from translations import gettext_noop


def count(peers: Peers) -> Count:
    sample = peers.sample
    reached = first_reached(sample, sample.chance >= WINNING)
    winning, dropped = (reached >= 0).astype(float), 1 - points(sample)
    totals = Totals(winning, winning * dropped, winning * (1 - peers.expect(FROM_WINNING)))
    later = np.arange(len(sample.game)) >= sample.each_move(reached)
    return Count(Counts(totals), sample.slip & later & (sample.each_move(totals.observed) > 0))


MEASURE = Measure(
    key="converting",
    family=Family.STANDING,
    title=gettext_noop("Converting"),
    counted=gettext_noop("Points dropped from winning positions"),
    weakness=gettext_noop("You let too many winning positions go."),
    strength=gettext_noop("Once you are winning, you finish the job."),
    advice=gettext_noop(
        "When you are winning, trade pieces and keep your king safe before you look for more."
    ),
    count=count,
    habit="conversion",
    unit=Unit.POINTS,
)

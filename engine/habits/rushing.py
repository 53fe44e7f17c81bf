"""The move was played far faster than the player's usual pace, with plenty of time left."""

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phrases import template
from engine.reasons.terms import (
    duration,
)
from translations import gettext_noop

KEY = "rushing"
FAR_FASTER = 3.0
SLOWEST_NOISE = 3.5
"""Seconds. Below this usual pace, a fast move cannot be told from the rounding of the clock."""
PLENTY = 0.3
"""The share of the starting time."""

HASTY = template(
    "rushing.hasty",
    gettext_noop(
        "You played {played} in {spent}, with {left} on your clock. "
        "Your usual move in this game took {usual}."
    ),
)


def find(scene: Evidence) -> Tag | None:
    pace = scene.setting.pace
    if pace is None or pace.spent is None or pace.usual is None or pace.usual < SLOWEST_NOISE:
        return None
    if pace.spent * FAR_FASTER > pace.usual or pace.left < max(PLENTY * pace.base, 30):
        return None
    sentence = HASTY(
        played=scene.played,
        spent=duration(seconds=pace.spent),
        left=duration(seconds=pace.left),
        usual=duration(seconds=pace.usual),
    )
    return scene.tag(KEY, sentence, clock=pace.left)


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Taking your time"),
    summary=gettext_noop("You play the losing move almost at once, with plenty of time on your clock."),
    advice=gettext_noop(
        "When a move looks obvious, count to five and find your opponent's best reply first."
    ),
    role=Role.CIRCUMSTANCE,
    rank=2,
    in_move=find,
    needs_clock=True,
)

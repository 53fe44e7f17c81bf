"""The move was played far faster than the player's usual pace, with plenty of time left."""

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.wording import duration
from translations import _

KEY = "rushing"
FAR_FASTER = 3.0
SLOWEST_NOISE = 3.5
"""Seconds. Below this usual pace, a fast move cannot be told from the rounding of the clock."""
PLENTY = 0.3
"""The share of the starting time."""


def find(scene: Evidence) -> Tag | None:
    pace = scene.setting.pace
    if pace is None or pace.spent is None or pace.usual is None or pace.usual < SLOWEST_NOISE:
        return None
    if pace.spent * FAR_FASTER > pace.usual or pace.left < max(PLENTY * pace.base, 30):
        return None
    sentence = _(
        "You played {played} in {spent}, with {left} on your clock. "
        "Your usual move in this game took {usual}."
    ).format(
        played=scene.played, spent=duration(pace.spent), left=duration(pace.left), usual=duration(pace.usual)
    )
    return scene.tag(KEY, sentence, clock=pace.left)


HABIT = Habit(
    key=KEY,
    title=_("Taking your time"),
    summary=_("You play the losing move almost at once, with plenty of time on your clock."),
    advice=_("When a move looks obvious, count to five and find your opponent's best reply first."),
    role=Role.CIRCUMSTANCE,
    rank=2,
    in_move=find,
    needs_clock=True,
)

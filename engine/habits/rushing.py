"""The move was played far faster than the player's usual pace, with plenty of time left."""

from engine.findings import Tag
from engine.habits.habit import Habit, Role
from engine.scene import Scene
from engine.wording import duration

KEY = "rushing"
FAR_FASTER = 3.0
SLOWEST_NOISE = 3.5
"""Seconds. Below this usual pace, a fast move cannot be told from the rounding of the clock."""
PLENTY = 0.3
"""The share of the starting time."""


def find(scene: Scene) -> Tag | None:
    pace = scene.setting.pace
    if pace is None or pace.spent is None or pace.usual is None or pace.usual < SLOWEST_NOISE:
        return None
    if pace.spent * FAR_FASTER > pace.usual or pace.left < max(PLENTY * pace.base, 30):
        return None
    sentence = (
        f"You played {scene.played} in {duration(pace.spent)}, with {duration(pace.left)} on your clock. "
        f"Your usual move in this game took {duration(pace.usual)}."
    )
    return scene.tag(KEY, sentence, clock=pace.left)


HABIT = Habit(
    key=KEY,
    title="Taking your time",
    summary="You play the losing move almost at once, with plenty of time on your clock.",
    advice="When a move looks obvious, count to five and find your opponent's best reply first.",
    role=Role.CIRCUMSTANCE,
    rank=2,
    in_move=find,
    needs_clock=True,
)

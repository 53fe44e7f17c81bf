"""Taking a hint. That it was taken is stored with the answer under way."""

from collections.abc import Sequence

from practice.kinds import kind_of
from practice.kinds.hinting import THE_MOVE
from practice.kinds.kind import Hint
from practice.models import Schedule
from practice.under_way import changing


def take_hint(schedule: Schedule, played: Sequence[str]) -> Hint:
    """The next hint after those moves."""
    place = str(len(played))
    with changing(schedule) as so_far:
        hint = kind_of(schedule.exercise).hint(min(THE_MOVE, so_far.hints.get(place, 0) + 1), played, so_far)
        so_far.hints[place] = hint.step
    return hint

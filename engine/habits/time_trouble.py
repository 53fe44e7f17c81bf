"""The clock was nearly out at the move, or the flag fell in a position that was not lost."""

from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.pace import Pace
from engine.phrases import template
from engine.reasons.terms import (
    duration,
    standing,
)
from translations import gettext_noop

KEY = "time_trouble"

SHORT = template("time_trouble.short", gettext_noop("You played {played} with {time} left on your clock."))
FLAGGED = template(
    "time_trouble.flagged",
    gettext_noop("Your time ran out on move {number}, in a position that was {standing}."),
)


def is_nearly_out(pace: Pace) -> bool:
    """Whether the clock is nearly out: under 6 s of 1 minute, 30 s of 5, 2 minutes of 90; less with an
    increment."""
    return pace.left + pace.bonus <= min(pace.base / 10, 30 + pace.base / 60)


def find(evidence: Evidence) -> Tag | None:
    pace = evidence.setting.pace
    if pace is None or evidence.setting.ending == "left" or not is_nearly_out(pace):
        return None
    return evidence.tag(
        KEY,
        SHORT(played=evidence.played, time=duration(seconds=pace.left)),
        clock=pace.left,
    )


def find_at_finish(finish: FinalPosition) -> Tag | None:
    if finish.ending != "flag" or not finish.timed:
        return None
    number = finish.board.fullmove_number
    sentence = FLAGGED(number=number, standing=standing(chance=finish.chance))
    return Tag(KEY, "", clock=0.0, phrases=(sentence,))


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Managing the clock"),
    summary=gettext_noop(
        "You run so short of time that you blunder, or lose on time in a playable position."
    ),
    advice=gettext_noop(
        "Look at your clock at move 20. If less than half is left, play the first safe move you "
        "find until you have caught up."
    ),
    role=Role.CIRCUMSTANCE,
    rank=1,
    in_move=find,
    in_finish=find_at_finish,
    needs_clock=True,
)

"""Routines: one thing to do at the board that treats several habits."""

from engine.habits.habit import Habit, Role
from translations import gettext_noop

CHECKING = Habit(
    "checking",
    gettext_noop("Checking before you move"),
    gettext_noop(
        "You missed a threat, left a piece to be taken or allowed a tactic. One routine catches all three."
    ),
    gettext_noop("Before each move, look at your opponent's checks, captures and threats."),
    Role.CAUSE,
    rank=0,
)
TREATED = ("threat_response", "hanging_piece", "allowed_tactic")
"""The habits that CHECKING treats."""


def habits_of(focus: str) -> tuple[str, ...]:
    return TREATED if focus == CHECKING.key else (focus,)

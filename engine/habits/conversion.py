"""The player had been clearly winning for several moves."""

from itertools import takewhile

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phrases import template
from translations import gettext_noop

KEY = "conversion"
CLEARLY_WINNING = 75.0
"""About a piece up."""
SEVERAL = 4
RECENT = 4
"""Moves since the winning run ended, beyond which this mistake belongs to another story."""

SPAN = template("conversion.span", gettext_noop("from move {first} to move {last}"))
WAS_WINNING = template("conversion.was_winning", gettext_noop("You had been clearly winning {span}."))


def find(evidence: Evidence) -> Tag | None:
    backward = evidence.setting.earlier_chances[::-1]
    for ago in range(RECENT + 1):
        run = len(list(takewhile(lambda chance: chance >= CLEARLY_WINNING, backward[ago:])))
        if run >= SEVERAL:
            last = evidence.board.fullmove_number - ago
            span = SPAN(first=last - run + 1, last=last)
            sentence = WAS_WINNING(span=span)
            return evidence.tag(KEY, sentence) if evidence.win_after < 60 else None
    return None


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Finishing won games"),
    summary=gettext_noop("You are clearly winning for several moves, and then let the game slip."),
    advice=gettext_noop(
        "Once you are well ahead, start each move by finding your opponent's most dangerous idea. "
        "Stop it, and trade pieces when you can."
    ),
    role=Role.CIRCUMSTANCE,
    rank=3,
    in_move=find,
)

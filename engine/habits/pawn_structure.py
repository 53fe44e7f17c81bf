"""The move left a weak pawn or square, or allowed a pawn break."""

from engine.habits.habit import Habit, Role
from translations import gettext_noop

KEY = "pawn_structure"
IDEAS = ("weak_pawn", "weak_square", "undermining", "pawn_advance")

HABIT = Habit(
    key=KEY,
    title=gettext_noop("Looking after your pawns"),
    summary=gettext_noop(
        "Your move leaves a weak pawn or square, or lets your opponent's pawns come forward."
    ),
    advice=gettext_noop(
        "Before a pawn move or a trade, picture the pawns afterwards: which squares can yours "
        "no longer guard, and which of your opponent's can advance?"
    ),
    gist=gettext_noop("changed the pawn structure for the worse"),
    role=Role.CAUSE,
    rank=11,
    owns_idea=lambda _scene, reason: reason.idea in IDEAS,
)

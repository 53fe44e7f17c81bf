"""The move gave the opponent a passed pawn, let one run, or held back the player's own."""

from engine.habits.habit import Habit, Role
from translations import gettext_noop

KEY = "passed_pawns"
IDEAS = ("passed_pawn",)

HABIT = Habit(
    key=KEY,
    title=gettext_noop("Passed pawns"),
    summary=gettext_noop(
        "You give your opponent a passed pawn or let one run, or you leave your own standing."
    ),
    advice=gettext_noop(
        "Before a pawn trade, see who gets a passed pawn. When your opponent has one, "
        "put a piece in front of it or a rook behind it before you do anything else."
    ),
    gist=gettext_noop("misjudged a passed pawn"),
    role=Role.CAUSE,
    rank=10,
    owns_idea=lambda _scene, reason: reason.idea in IDEAS,
)

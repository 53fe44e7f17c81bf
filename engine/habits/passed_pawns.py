"""The move gave the opponent a passed pawn, or let one run."""

from engine.habits.habit import Habit, Role
from translations import gettext_noop

KEY = "passed_pawns"
IDEAS = ("passed_pawn",)

HABIT = Habit(
    key=KEY,
    title=gettext_noop("Stopping passed pawns"),
    summary=gettext_noop("You give your opponent a passed pawn, or let one run until it costs you the game."),
    advice=gettext_noop(
        "Before a pawn trade, see who gets a passed pawn. When your opponent has one, "
        "put a piece in front of it or a rook behind it before you do anything else."
    ),
    gist=gettext_noop("let a passed pawn run"),
    role=Role.CAUSE,
    rank=10,
    owns_idea=lambda _scene, reason: reason.idea in IDEAS,
)

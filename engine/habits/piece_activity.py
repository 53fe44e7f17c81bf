"""The move left a piece passive, or let an enemy piece in."""

from engine.habits.habit import Habit, Role
from translations import gettext_noop

KEY = "piece_activity"
IDEAS = ("piece_activity", "outpost", "seventh_rank", "development", "open_line")

HABIT = Habit(
    key=KEY,
    title=gettext_noop("Keeping pieces active"),
    summary=gettext_noop("Your pieces get pushed back or shut out, while your opponent's come in."),
    advice=gettext_noop(
        "When nothing is forced, find the best square for each enemy piece and keep it covered. "
        "Then improve your own worst piece."
    ),
    gist=gettext_noop("gave your opponent the more active pieces"),
    role=Role.CAUSE,
    rank=12,
    owns_idea=lambda _scene, reason: reason.idea in IDEAS,
)

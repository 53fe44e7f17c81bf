"""The dashboard as CSV."""

import csv
import io
import re
from collections.abc import Iterable

from engine.habits import HABITS
from teaching.roster import Student

COLUMNS = (
    *(
        "name",
        "username",
        "scale",
        "rating",
        "rating_change",
        "reviewed_losses",
        "lead_habit",
        "worth_up_to_elo",
    ),
    *("practised_this_week", "correct_this_week", "last_active", "needs_attention"),
    *(f"share_{habit.key}" for habit in HABITS),
)
_NOT_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r\n]|[\d.,/:%eE\s-]+\Z|(?i:true|false)\Z")


def roster_csv(roster: Iterable[Student]) -> bytes:
    """The roster as CSV, with a byte order mark, without which Excel misreads accents."""
    file = io.StringIO()
    writer = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for one in roster:
        shares = {habit: round(share, 4) for habit, share in one.shares.items()}
        writer.writerow(
            [
                as_text(one.user.name),
                as_text(one.user.username),
                one.summary and one.summary.scale_label,
                one.rating,
                one.trend,
                one.coaching.reviewed_losses if one.coaching else 0,
                one.lead and one.lead.habit.title,
                one.lead and one.lead.elo,
                one.practised,
                one.correct,
                one.last_active,
                "; ".join(concern.text for concern in one.concerns),
                *(shares.get(habit.key) for habit in HABITS),
            ]
        )
    return file.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """An apostrophe goes before what a spreadsheet would take for a formula, a number or a date."""
    return f"'{name}" if _NOT_TEXT.match(name) else name

"""The move was played far faster than peers play in that position, with plenty of time left."""

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.moves.decisions import USUAL_RATING, Seat, decision_at
from engine.moves.difficulty import difficulty, has_time_in_hand, is_rushed
from engine.moves.model import shipped_weights
from engine.phrases import template
from engine.reasons.terms import duration
from translations import gettext_noop

KEY = "rushing"

HASTY = template(
    "rushing.faster_than_peers",
    gettext_noop("You played {played} in {spent}; players like you take {usual}."),
)


def find(evidence: Evidence) -> Tag | None:
    setting, pace = evidence.setting, evidence.setting.pace
    if pace is None or pace.spent is None:
        return None
    board = evidence.board
    if setting.previous and setting.last_move:
        board = setting.previous.copy()
        board.push(setting.last_move)
    row = decision_at(board, Seat(setting.rating or USUAL_RATING))
    row["base"], row["bonus"], row["spent"] = pace.base, pace.bonus, pace.spent
    row["left"] = pace.left + pace.spent - pace.bonus
    if not has_time_in_hand(row["left"], row["base"])[0]:
        return None
    usual = difficulty(shipped_weights(), row).seconds.round(1)
    if not is_rushed(row["spent"], usual)[0]:
        return None
    sentence = HASTY(
        played=evidence.played,
        spent=duration(seconds=pace.spent),
        usual=duration(seconds=round(float(usual[0]))),
    )
    return evidence.tag(KEY, sentence, clock=pace.left)


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Taking your time"),
    summary=gettext_noop("You play the losing move almost at once, with plenty of time on your clock."),
    advice=gettext_noop(
        "When a move looks obvious, count to five and find your opponent's best reply first."
    ),
    role=Role.CIRCUMSTANCE,
    rank=2,
    in_move=find,
    needs_clock=True,
)

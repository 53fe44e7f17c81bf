"""The game was lost in the opening with no short tactic, or in a line that has gone wrong before."""

from engine.habits.evidence import Evidence
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phases import Phase, phase_after
from engine.phrases import template
from translations import gettext_noop

KEY = "opening_prep"
LAST_MOVE = 12
"""A closed position can count as an opening for long after any preparation has run out."""

WENT_WRONG = template(
    "opening_prep.went_wrong", gettext_noop("The opening went wrong with {played}: {aftermath}.")
)


def find(evidence: Evidence) -> Tag | None:
    if not in_the_opening(evidence):
        return None
    if evidence.has_short_tactic or not evidence.refutation.moves:
        return None
    sentence = WENT_WRONG(played=evidence.played, aftermath=evidence.sequel)
    return evidence.tag(KEY, sentence, evidence.move.to_square, evidence.best.moves[0].to_square)


def in_the_opening(evidence: Evidence) -> bool:
    board = evidence.board
    return (
        phase_after([board]) is Phase.OPENING
        and board.fullmove_number <= LAST_MOVE
        and not evidence.setting.set_up
    )


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Knowing your openings"),
    summary=gettext_noop("You come out of the opening clearly worse, or go wrong again in the same line."),
    advice=gettext_noop(
        "Before your next game, replay the opening of your latest loss here and learn the one "
        "move where it went wrong."
    ),
    gist=gettext_noop("spoilt your opening"),
    owns_idea=lambda evidence, _reason: in_the_opening(evidence),
    role=Role.CAUSE,
    rank=9,
    in_kind=find,
)

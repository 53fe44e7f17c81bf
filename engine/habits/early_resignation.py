"""The player is known to have resigned, in a position that was not lost."""

from engine.habits.evidence import FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.phrases import template
from engine.reasons.terms import (
    standing,
)
from engine.wording import notation
from translations import gettext_noop

KEY = "early_resignation"

RESIGNED = template(
    "early_resignation.resigned", gettext_noop("You resigned in a position that was {standing}.")
)
COULD_GO_ON = template("early_resignation.could_go_on", gettext_noop("Play could have gone on with {line}."))


def find_at_finish(finish: FinalPosition) -> Tag | None:
    # Before both sides have moved, resigning is a way to call the game off.
    if finish.ending != "resigned" or finish.plies < 2:
        return None
    phrases = [RESIGNED(standing=standing(chance=finish.chance))]
    if moves := finish.line.moves[: 1 if finish.board.turn == finish.side else 2]:
        phrases.append(COULD_GO_ON(line=notation(finish.board, *moves)))
    return Tag(KEY, "", tuple(move.uci() for move in finish.line.moves[:6]), phrases=tuple(phrases))


HABIT = Habit(
    key=KEY,
    title=gettext_noop("Playing on"),
    summary=gettext_noop("You resign in positions that are not lost."),
    advice=gettext_noop("When you want to resign, count the material and play five more moves first."),
    role=Role.CIRCUMSTANCE,
    rank=4,
    in_finish=find_at_finish,
)

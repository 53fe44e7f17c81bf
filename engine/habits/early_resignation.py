"""The player is known to have resigned, in a position that was not lost."""

from engine.habits.evidence import FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.wording import notation, standing
from translations import _

KEY = "early_resignation"


def find_at_finish(finish: FinalPosition) -> Tag | None:
    # Before both sides have moved, resigning is a way to call the game off.
    if finish.ending != "resigned" or finish.plies < 2:
        return None
    sentence = _("You resigned in a position that was {standing}.").format(standing=standing(finish.chance))
    moves = finish.line.moves[: 1 if finish.board.turn == finish.side else 2]
    if moves:
        sentence += " " + _("Play could have gone on with {line}.").format(
            line=notation(finish.board, *moves)
        )
    return Tag(KEY, sentence, tuple(move.uci() for move in finish.line.moves[:6]))


HABIT = Habit(
    key=KEY,
    title=_("Playing on"),
    summary=_("You resign in positions that are not lost."),
    advice=_("When you want to resign, count the material and play five more moves first."),
    role=Role.CIRCUMSTANCE,
    rank=4,
    in_finish=find_at_finish,
)

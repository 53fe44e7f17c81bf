"""The clock was nearly out at the move, or the flag fell in a position that was not lost."""

from engine.habits.evidence import Evidence, FinalPosition
from engine.habits.habit import Habit, Role
from engine.habits.tag import Tag
from engine.pace import Pace
from engine.wording import duration, standing
from translations import _

KEY = "time_trouble"


def is_nearly_out(pace: Pace) -> bool:
    """Under 6 seconds of one minute, 30 of five, 2 minutes of ninety; less where every move brings time."""
    return pace.left + pace.bonus <= min(pace.base / 10, 30 + pace.base / 60)


def find(scene: Evidence) -> Tag | None:
    pace = scene.setting.pace
    if pace is None or scene.setting.ending == "left" or not is_nearly_out(pace):
        return None
    return scene.tag(
        KEY,
        _("You played {played} with {time} left on your clock.").format(
            played=scene.played, time=duration(pace.left)
        ),
        clock=pace.left,
    )


def find_at_finish(finish: FinalPosition) -> Tag | None:
    if finish.ending != "flag" or not finish.timed:
        return None
    number = finish.board.fullmove_number
    sentence = _("Your time ran out on move {number}, in a position that was {standing}.").format(
        number=number, standing=standing(finish.chance)
    )
    return Tag(KEY, sentence, clock=0.0)


HABIT = Habit(
    key=KEY,
    title=_("Managing the clock"),
    summary=_("You run so short of time that you blunder, or lose on time in a playable position."),
    advice=_(
        "Look at your clock at move 20. If less than half is left, play the first safe move you "
        "find until you have caught up."
    ),
    role=Role.CIRCUMSTANCE,
    rank=1,
    in_move=find,
    in_finish=find_at_finish,
    needs_clock=True,
)

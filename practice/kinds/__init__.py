"""The kinds of exercise. Each is one file that says how it is asked, marked and explained."""

from practice.kinds.kind import ExerciseKind
from practice.kinds.line import RepertoireLine
from practice.kinds.live import LiveQuestion
from practice.kinds.move import FindAMove
from practice.kinds.playout import PlayOut
from practice.kinds.punish import PunishIt
from practice.kinds.quick import QuickDecision
from practice.kinds.safe import IsItSafe
from practice.kinds.slow import SlowDecision
from practice.kinds.threat import MeetTheThreat
from practice.models import Exercise

_ALL: tuple[type[ExerciseKind], ...] = (
    FindAMove,
    MeetTheThreat,
    IsItSafe,
    PunishIt,
    PlayOut,
    QuickDecision,
    SlowDecision,
    RepertoireLine,
    LiveQuestion,
)
KINDS: dict[str, type[ExerciseKind]] = {kind.key: kind for kind in _ALL}


def kind_of(exercise: Exercise) -> ExerciseKind:
    return KINDS[exercise.kind](exercise)

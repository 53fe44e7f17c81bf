"""The kinds of exercise. Each is one file that says how it is asked, marked and explained."""

from practice.kinds.aim import MeetTheAim
from practice.kinds.count import CountTheExchange
from practice.kinds.defend import DefendAgainstIt
from practice.kinds.ending import MateOrStalemate
from practice.kinds.escape import GetOutOfCheck
from practice.kinds.finish import FinishTheMate
from practice.kinds.kind import ExerciseKind
from practice.kinds.line import RepertoireLine
from practice.kinds.live import LiveQuestion
from practice.kinds.move import FindAMove
from practice.kinds.playout import PlayOut
from practice.kinds.punish import PunishIt
from practice.kinds.quick import QuickDecision
from practice.kinds.reach import ReachTheSquares
from practice.kinds.safe import IsItSafe
from practice.kinds.slow import SlowDecision
from practice.kinds.solve import SolveIt
from practice.kinds.spot import SpotIt
from practice.kinds.take import TakeEverything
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
    ReachTheSquares,
    TakeEverything,
    GetOutOfCheck,
    MeetTheAim,
    SpotIt,
    MateOrStalemate,
    CountTheExchange,
    SolveIt,
    DefendAgainstIt,
    FinishTheMate,
)
KINDS: dict[str, type[ExerciseKind]] = {kind.key: kind for kind in _ALL}


def kind_of(exercise: Exercise) -> ExerciseKind:
    return KINDS[exercise.kind](exercise)

"""Play a safe move before the time is up. It trains those who run short of time."""

from dataclasses import replace

from django.utils.translation import gettext as _

from engine.drills.problem import Grade, Kind
from practice.kinds.kind import (
    Answer,
    Mark,
    Question,
)
from practice.kinds.move import FindAMove
from practice.models import AnswerUnderWay

SECONDS = 12


class QuickDecision(FindAMove):
    key = Kind.QUICK
    allowance = 25

    def prompt(self) -> str:
        return _("Play a safe move within %(seconds)d seconds.") % {"seconds": SECONDS}

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), seconds=SECONDS)

    def give_up(self, answer: Answer) -> Mark:
        mark = super().give_up(answer)
        return replace(mark, text=_("Time is up.")) if answer.seconds >= SECONDS else mark

    def mark_first_move(self, move: str, answer: Answer, so_far: AnswerUnderWay, fault: str = "") -> Mark:
        late = _("But your time was up.") if answer.seconds > SECONDS else ""
        mark = super().mark_first_move(move, answer, so_far, late)
        if mark.grade == Grade.CLOSE:
            # A second try costs nothing, so it gets the whole time again.
            so_far.shown_at = None
        return mark

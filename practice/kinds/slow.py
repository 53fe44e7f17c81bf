"""Use the time before deciding. It trains those who rush."""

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

SECONDS = 10


class SlowDecision(FindAMove):
    key = Kind.SLOW

    def prompt(self) -> str:
        return _("Check your opponent's replies until the bar is full. Then play a good move.")

    def ask(self, so_far: AnswerUnderWay) -> Question:
        return replace(super().ask(so_far), seconds=SECONDS)

    def mark_first_move(self, move: str, answer: Answer, so_far: AnswerUnderWay, fault: str = "") -> Mark:
        if answer.seconds < SECONDS:
            early = _("You moved before the bar was full, so it does not count either way. Look again.")
            return Mark(Grade.CLOSE, early, self.written(move))
        return super().mark_first_move(move, answer, so_far)

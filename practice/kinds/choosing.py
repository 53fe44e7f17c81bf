"""What the kinds share that are answered with one of a few buttons."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from accounts.refusal import Refused
from engine.drills.problem import Grade
from practice.kinds.kind import Choice, Mark, Question
from practice.kinds.taught import TaughtKind
from practice.models import AnswerUnderWay


class ChoosingKind(TaughtKind):
    allowance = 20
    by_move = False

    @abstractmethod
    def labels(self) -> dict[str, str]:
        """The words on each choice's button."""

    @abstractmethod
    def right_choice(self) -> str: ...

    def ask(self, so_far: AnswerUnderWay) -> Question:
        choices = [Choice(key, label) for key, label in self.labels().items()]
        # A king that glowed would give the answer away.
        return replace(super().ask(so_far), legal=[], choices=choices, check=None)

    def judge(self, given: str, played: Sequence[str]) -> Mark:
        if given not in (labels := self.labels()):
            raise Refused(_("Choose one of the answers."))
        is_right, why = given == self.right_choice(), self.explain()
        text = f"{_('Yes!') if is_right else _('Not quite.')} {why.text}"
        return Mark(Grade.GOOD if is_right else Grade.WRONG, text, labels[given], why.line, arrows=why.arrows)

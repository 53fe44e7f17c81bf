"""Take the opponent's side after a mistake, and play on until it is punished."""

from django.utils.translation import gettext as _

from engine.drills.problem import Kind
from games.notation import steps
from practice.kinds.move import FindAMove


class PunishIt(FindAMove):
    key = Kind.PUNISH

    def prompt(self) -> str:
        reason = self.problem.reason
        assert reason
        facts = {"move": steps(reason.fen, [reason.mistake])[0].san}
        if self.exercise.from_library:
            return _("Your opponent's %(move)s is a mistake. Punish it.") % facts
        return _("You played %(move)s. Take your opponent's side, and punish it.") % facts

    def point_of_line(self, first: str) -> str:
        """The takeaway tells it, and the first move alone would often only take a pawn."""
        return ""

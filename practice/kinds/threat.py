"""Name the opponent's threat, then meet it. Both must be right."""

from dataclasses import replace

import chess
from django.utils.translation import gettext as _

from engine.drills.composing import passed
from engine.drills.problem import Grade, Kind
from engine.wording import notation
from games.notation import legal_steps
from practice.kinds.kind import (
    Answer,
    Mark,
    NamedThreat,
    Question,
)
from practice.kinds.move import FindAMove
from practice.models import AnswerUnderWay


class MeetTheThreat(FindAMove):
    key = Kind.THREAT
    allowance = 60

    def ask(self, so_far: AnswerUnderWay) -> Question:
        named = self._mark_threat(so_far.threat) if so_far.threat_named and so_far.counts else None
        return replace(
            super().ask(so_far), opponent_moves=legal_steps(passed(self.board)), named_threat=named
        )

    def name_threat(self, threat: str | None, so_far: AnswerUnderWay) -> NamedThreat:
        """Mark a named threat; None names no threat. While the answer counts, the first naming stands."""
        if not (so_far.threat_named and so_far.counts):
            so_far.threat_named, so_far.threat = True, threat or ""
        return self._mark_threat(so_far.threat)

    def mark_first_move(self, move: str, answer: Answer, so_far: AnswerUnderWay, fault: str = "") -> Mark:
        threat = so_far.threat if so_far.threat_named else answer.threat
        if self._mark_threat(threat).grade != Grade.GOOD:
            fault = _("But you misread the threat, so it counts as missed.")
        mark = super().mark_first_move(move, answer, so_far, fault)
        seen = {"threat": self._written_threat(threat) if threat else _("no threat"), "move": mark.answer}
        return replace(mark, answer=_("saw %(threat)s, played %(move)s") % seen)

    def _mark_threat(self, threat: str | None) -> NamedThreat:
        threats = self.problem.threats
        if not threats:
            text = _("There is no real threat here.") if threat else _("Right: there is no threat.")
            return NamedThreat(Grade.WRONG if threat else Grade.GOOD, text, None)
        if threat in threats:
            moves = {"move": self._written_threat(threat), "main": self._written_threat(threats[0])}
            if threat == threats[0]:
                return NamedThreat(Grade.GOOD, _("Yes, %(move)s is the threat.") % moves, threat)
            return NamedThreat(
                Grade.GOOD, _("Yes, %(move)s is a threat, and so is %(main)s.") % moves, threat
            )
        text = _("The threat is %(move)s.") % {"move": self._written_threat(threats[0])}
        return NamedThreat(Grade.WRONG, text, threats[0])

    def _written_threat(self, threat: str) -> str:
        return notation(passed(self.board), chess.Move.from_uci(threat))

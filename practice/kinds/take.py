"""Take everything, in an order that never leaves the piece to be taken."""

from django.utils.translation import ngettext

from engine.drills.problem import Kind
from practice.course.walks import Walk
from practice.kinds.reach import ReachTheSquares


class TakeEverything(ReachTheSquares):
    key = Kind.TAKE

    def usual_prompt(self) -> str:
        return ngettext(
            "Take the enemy piece.", "Take everything. Do not get taken!", len(self.problem.squares)
        )

    def stars(self, walk: Walk) -> str:
        return ""

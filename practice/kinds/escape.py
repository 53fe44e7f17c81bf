"""Get out of check: in any way, or by running, blocking or taking."""

from engine.drills.problem import Kind
from practice.course.aims import ESCAPES
from practice.kinds.aim import MeetTheAim


class GetOutOfCheck(MeetTheAim):
    key = Kind.ESCAPE
    aims = ESCAPES

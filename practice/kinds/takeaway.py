"""What an exercise from a mistake teaches: why the move failed, the pattern, and what to look for."""

from dataclasses import dataclass

from engine.reasons.patterns import PATTERNS, Pattern
from games.notation import Step, steps
from practice.course.units import Unit, course
from practice.library.shipped import pattern_counts
from practice.models import Exercise


@dataclass(frozen=True)
class Takeaway:
    why: str
    fen: str
    line: list[Step]
    """The moves from `fen` that show why."""
    is_missed_win: bool
    """Whether the line starts with the better move, and not with the mistake."""
    pattern: Pattern | None
    has_more: bool
    """Whether the library has positions of that pattern."""
    unit: Unit | None
    """The unit that teaches the pattern, or else the exercise's habit."""


def takeaway_of(exercise: Exercise) -> Takeaway | None:
    problem, pattern = exercise.problem, PATTERNS.get(exercise.pattern)
    if not (problem.why or pattern):
        return None
    if problem.reason:
        fen, line = problem.reason.fen, problem.reason.line
    else:
        fen, line = problem.fen, problem.options[problem.played].line if problem.played else ()
    unit = course().unit_on(exercise.pattern) or course().unit_on(exercise.habit)
    is_missed_win = problem.reason is not None and line[0] != problem.reason.mistake
    has_more = exercise.pattern in pattern_counts()
    return Takeaway(problem.why, fen, steps(fen, line), is_missed_win, pattern, has_more, unit)

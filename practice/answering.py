"""Taking an answer. Drills, repertoire lines, homework and live questions all come through here."""

from dataclasses import dataclass, replace

from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.events import announce
from engine.drills.problem import Grade, Kind
from practice.following_up import follow_up
from practice.kinds import kind_of
from practice.kinds.hinting import THE_MOVE, THE_PIECE
from practice.kinds.kind import Answer, GoesOn, Mark, NeedsTheEngine, Solution
from practice.models import AnswerUnderWay, Exercise, Schedule
from practice.rating import rate_first_answer
from practice.scheduling import reschedule
from practice.under_way import changing

LONGEST_ANSWER, MOST_MOVES_KEPT = 200, 33
"""Characters and plies that an attempt's columns hold."""


@dataclass(frozen=True)
class Marked:
    mark: Mark
    counted: bool
    """Whether it was recorded. It is not if the move was close, or the exercise is answered already."""
    solution: Solution | None
    """The solution, or None while the player is to try again."""


def take_answer(schedule: Schedule, answer: Answer) -> Marked | GoesOn | NeedsTheEngine:
    kind = kind_of(schedule.exercise)
    with changing(schedule) as so_far:
        mark = kind.mark(answer, so_far)
        if not isinstance(mark, Mark):
            return mark
        if mark.grade == Grade.CLOSE:
            return Marked(mark, counted=False, solution=None)
        missed_later = mark.grade == Grade.WRONG and answer.played
        reached = so_far.line[: len(answer.played) + 1] if missed_later else []
        if counted := so_far.counts or not kind.comes_back:
            mark = _allow_for_hints(mark, so_far, forgiving=kind.forgives_hints)
            _record(schedule, answer, mark, hinted=bool(so_far.hints), replacing=not kind.comes_back)
            so_far.counts = False
    return Marked(mark, counted, kind.explain(reached if len(reached) > len(answer.played) else ()))


def _allow_for_hints(mark: Mark, so_far: AnswerUnderWay, *, forgiving: bool) -> Mark:
    """A right answer after the last hint was not found, and one after the second was hard."""
    if mark.grade != Grade.GOOD:
        return mark
    if so_far.help_taken >= THE_MOVE and not forgiving:
        shown = _("You were shown a move, so it counts as missed and comes back soon.")
        return replace(mark, grade=Grade.WRONG, text=f"{mark.text} {shown}")
    return replace(mark, helped=so_far.help_taken >= THE_PIECE)


def _record(schedule: Schedule, answer: Answer, mark: Mark, *, hinted: bool, replacing: bool) -> None:
    if replacing:
        schedule.attempts.all().delete()
    exercise = schedule.exercise
    is_placing = exercise.source == Exercise.Source.COURSE and not exercise.unit
    attempt = schedule.attempts.create(
        player_id=schedule.player_id,
        is_practice=exercise.kind != Kind.LIVE and not is_placing,
        made_at=timezone.now(),
        answer=mark.answer[:LONGEST_ANSWER],
        moves=" ".join(answer.moves[:MOST_MOVES_KEPT]),
        correct=None if mark.grade is None else mark.grade == Grade.GOOD,
        helped=mark.helped,
        seconds=answer.seconds,
    )
    if not replacing:
        if schedule.answered_on is None:
            rate_first_answer(attempt, hinted=hinted, named_theme=answer.named_theme)
        reschedule(schedule, attempt)
        follow_up(attempt)
        announce("answered", attempt)

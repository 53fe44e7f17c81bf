"""What a parent is told of a child's term, on one page."""

from collections import Counter
from dataclasses import dataclass

from django.utils import timezone

from practice.course.standing import LevelStanding, Standing
from practice.course.units import Unit
from teaching.homework import owed
from teaching.models import Term
from teaching.terms.attendance import attendance_of

MOST_TO_ASK = 3


@dataclass(frozen=True)
class ParentsReport:
    standing: Standing
    learnt: list[Unit]
    """The units that were done during the term, or with no term all of them, the newest last."""
    came: int
    meetings: int
    homework_done: int
    homework_set: int

    @property
    def levels(self) -> list[LevelStanding]:
        """Those that they have a star in, and the one that they are at."""
        return [one for one in self.standing.levels if one.done or one.level.number == self.standing.level]

    @property
    def to_ask(self) -> list[Unit]:
        return self.learnt[-MOST_TO_ASK:]


def reports_on(pupils: list[Standing], term: Term | None) -> list[ParentsReport]:
    """A term runs from its first meeting to the first of the class's next term."""
    first = term.meetings.first() if term else None
    later = (
        term.classroom.terms.filter(meetings__day__gt=first.day, pk__gt=term.pk) if term and first else None
    )
    until = min(later.values_list("meetings__day", flat=True), default=None) if later is not None else None
    homework = owed().filter(student__in=[one.player for one in pupils])
    if term and first:
        homework = homework.filter(assignment__classroom=term.classroom, assignment__due__gte=first.day)
        homework = homework.filter(assignment__due__lte=until) if until else homework
    counts, attendance, reports = (
        Counter(homework.values_list("student", "finished")),
        attendance_of(term),
        [],
    )
    for pupil in pupils:
        pk, zone = pupil.player.pk, pupil.player.zone
        done = [
            (one.progress.done_at, one.unit) for one in pupil.units if one.progress and one.progress.done_at
        ]
        days = [(timezone.localdate(at, zone), unit) for at, unit in sorted(done, key=lambda pair: pair[0])]
        learnt = [
            unit for day, unit in days if (not first or day >= first.day) and (not until or day < until)
        ]
        came, finished = attendance[pk], counts[pk, True]
        reports.append(
            ParentsReport(
                pupil, learnt, sum(came.values()), len(came), finished, finished + counts[pk, False]
            )
        )
    return reports

"""Who came to which meeting."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.db import transaction

from accounts.classes import lock_class
from accounts.models import Classroom, User
from teaching.models import Meeting, Presence, Term


@transaction.atomic
def take_attendance(
    meeting: Meeting, pupils: Iterable[User], came: Collection[int], was: Collection[int]
) -> None:
    """`was` are those whom the page had ticked. Only changes are taken, so two coaches can share it."""
    lock_class(meeting.term.classroom)
    for pupil in pupils:
        row, is_new = meeting.presences.get_or_create(student=pupil, defaults={"came": pupil.pk in came})
        if not is_new and (pupil.pk in came) != (pupil.pk in was):
            row.came = pupil.pk in came
            row.save(update_fields=["came"])


def came_on(classroom: Classroom, day: dt.date) -> set[int]:
    came = Presence.objects.filter(meeting__term__classroom=classroom, meeting__day=day, came=True)
    return set(came.values_list("student", flat=True))


def attendance_of(term: Term | None) -> dict[int, dict[int, bool]]:
    """Whether each pupil came, by their id and then the meeting's."""
    came = defaultdict[int, dict[int, bool]](dict)
    rows = (
        Presence.objects.filter(meeting__term=term).values_list("student", "meeting", "came") if term else ()
    )
    for student, meeting, was_there in rows:
        came[student][meeting] = was_there
    return came

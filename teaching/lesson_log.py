"""Each student's record of the lessons that they had."""

import datetime as dt

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.models import User
from accounts.refusal import Refused
from teaching.models import LogEntry

MOST_ENTRIES = 2000


def log_of(student: User) -> QuerySet[LogEntry]:
    return student.lesson_log.select_related("coach", "lesson")


def write_entry(coach: User, student: User, day: dt.date, text: str) -> LogEntry:
    if student.lesson_log.count() >= MOST_ENTRIES:
        raise Refused(_("A log can have at most %(limit)d entries.") % {"limit": MOST_ENTRIES})
    return student.lesson_log.create(coach=coach, day=day, text=text)


def entries_removable_by(user: User) -> QuerySet[LogEntry]:
    """Any in their own log, and their own in their students'."""
    return LogEntry.objects.filter(Q(student=user) | Q(coach=user, student__in=students_of(user)))

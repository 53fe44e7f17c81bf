"""The students that a coach's page is about: one class, one student, or all of them."""

from dataclasses import dataclass

from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from accounts.access import coached_class, students_of
from accounts.models import Classroom, User


@dataclass(frozen=True)
class Group:
    coach: User
    classroom: Classroom | None = None
    student: User | None = None

    @property
    def students(self) -> QuerySet[User]:
        students = students_of(self.coach)
        if self.student:
            return students.filter(pk=self.student.pk)
        return students.filter(memberships__classroom=self.classroom) if self.classroom else students

    @property
    def query(self) -> str:
        """Keeps this group in a link."""
        return f"classroom={self.classroom.pk}" if self.classroom else ""


def group_of(coach: User, classroom: str | None, student: str | None = None) -> Group:
    """The students whom a page is about.

    `classroom` is a class's id as it stands in an address, and `student` a username.
    """
    if student:
        return Group(
            coach, student=get_object_or_404(students_of(coach), username=student.replace("\0", "?"))
        )
    if not classroom:
        return Group(coach)
    if not classroom.isdecimal() or len(classroom) > 18:
        raise Http404
    return Group(coach, coached_class(coach, int(classroom)))

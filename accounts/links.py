"""Making and ending the links between coaches and students."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import CoachLink, Membership, User


def link(coach: User, student: User, *, personal: bool = False) -> None:
    if coach != student:
        row, _ = CoachLink.objects.get_or_create(coach=coach, student=student)
        if personal:
            CoachLink.objects.filter(pk=row.pk).update(personal=True)


def links_of(user: User) -> QuerySet[CoachLink]:
    """Either side may end one."""
    return CoachLink.objects.filter(Q(coach=user) | Q(student=user)).select_related("coach", "student")


def unseen_coaches(student: User) -> QuerySet[User]:
    """Coaches of the student's classes who may not see them, such as one who joined the class later."""
    coaches = User.objects.filter(coached_classes__memberships__student=student).distinct()
    return coaches.exclude(student_links__student=student).exclude(pk=student.pk)


def allow_coach(student: User, username: str) -> None:
    link(get_object_or_404(unseen_coaches(student), username=username), student)


@transaction.atomic
def end_link(row: CoachLink) -> None:
    """The student also leaves each class in which no coach can see them any more."""
    row.delete()
    User.objects.filter(pk=row.student_id, managed_by=row.coach_id).update(managed_by=None)
    classes = Membership.objects.filter(student=row.student_id, classroom__coaches=row.coach_id)
    seen = CoachLink.objects.filter(student=row.student_id, coach__coached_classes=OuterRef("classroom"))
    classes.filter(~Exists(seen)).delete()


def end_stranded(links: QuerySet[CoachLink]) -> None:
    """End those of the links that came with a class, where the two no longer share one."""
    shared = Membership.objects.filter(student=OuterRef("student"), classroom__coaches=OuterRef("coach"))
    links.filter(~Exists(shared), personal=False).delete()

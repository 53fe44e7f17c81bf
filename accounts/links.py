"""Making and ending the links between coaches and students."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from accounts.events import announce
from accounts.models import CoachLink, Membership, User
from accounts.refusal import Refused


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
def end_link(row: CoachLink, by: User) -> None:
    """The student also leaves each class in which no coach can see them any more."""
    if row.student.managed_by_id == row.coach_id:
        if by == row.student:
            raise Refused(_("Your code would stop working, so set a password first, on your Account page."))
        if not hand_over(row.student):
            text = _("%(name)s signs in with this coach's code, and must set a password first.")
            raise Refused(text % {"name": row.student.name})
    announce("link_ending", row)
    row.delete()
    classes = Membership.objects.filter(student=row.student_id, classroom__coaches=row.coach_id)
    seen = CoachLink.objects.filter(student=row.student_id, coach__coached_classes=OuterRef("classroom"))
    classes.filter(~Exists(seen)).delete()


def hand_over(child: User, heir: User | None = None) -> bool:
    """The leaving coach knows the code, so it ends, and another prints the next. False if there is none."""
    others = child.coach_links.exclude(coach=child.managed_by_id).order_by("pk")
    heir = next((row.coach for row in others), heir)
    if heir is None:
        return False
    child.managed_by = heir
    child.save(update_fields=["managed_by"])
    child.replace_code("")
    link(heir, child, personal=True)
    return True


def end_stranded(links: QuerySet[CoachLink]) -> None:
    """End those of the links that came with a class, where the two no longer share one."""
    shared = Membership.objects.filter(student=OuterRef("student"), classroom__coaches=OuterRef("coach"))
    links.filter(~Exists(shared), personal=False).delete()

"""Classes, and who is in them."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.access import students_of
from accounts.events import announce
from accounts.links import end_stranded, hand_over
from accounts.models import Classroom, CoachLink, Membership, User
from accounts.refusal import Refused

MOST_CLASSES = 50
MOST_MEMBERS = 300


@transaction.atomic
def create_class(coach: User, name: str) -> Classroom:
    if coach.coached_classes.count() >= MOST_CLASSES:
        raise Refused(_("A coach can have at most %(limit)d classes.") % {"limit": MOST_CLASSES})
    classroom = Classroom.objects.create(name=name)
    classroom.coaches.add(coach)
    return classroom


def lock_class(classroom: Classroom) -> None:
    """Wait, within a transaction, for anyone else who is changing this class's members or ladder."""
    Classroom.objects.select_for_update(no_key=True).filter(pk=classroom.pk).first()


@transaction.atomic
def enrol(classroom: Classroom, students: Iterable[User], *, on_ladder: bool = False) -> None:
    """Put students in a class. That lets no coach see them: only a link does."""
    lock_class(classroom)
    rows = [Membership(classroom=classroom, student=student, on_ladder=on_ladder) for student in students]
    Membership.objects.bulk_create(rows, ignore_conflicts=True)
    if classroom.memberships.count() > MOST_MEMBERS:
        raise Refused(_("A class can have at most %(limit)d students.") % {"limit": MOST_MEMBERS})
    announce("class_joined", classroom)


def visible_members(coach: User, classroom: Classroom) -> QuerySet[Membership]:
    members = classroom.memberships.filter(student__in=students_of(coach)).select_related("student")
    return members.order_by("student__first_name", "student__username")


def memberships_open_to(user: User) -> QuerySet[Membership]:
    """The user's own memberships, and those of their students in the classes that they coach."""
    coached = Q(classroom__in=user.coached_classes.all(), student__in=students_of(user))
    return Membership.objects.filter(Q(student=user) | coached).select_related("student", "classroom")


@transaction.atomic
def set_on_ladder(membership: Membership, by: User, on_ladder: bool) -> None:
    if on_ladder and by.pk not in (membership.student_id, membership.student.managed_by_id):
        raise Refused(_("Students go on a ladder only by their own choice."))
    membership.on_ladder = on_ladder
    membership.save(update_fields=["on_ladder"])
    if on_ladder:
        announce("class_joined", membership.classroom)


@transaction.atomic
def end_membership(membership: Membership) -> None:
    membership.delete()
    end_stranded(CoachLink.objects.filter(student=membership.student_id))


@transaction.atomic
def stop_coaching(classroom: Classroom, coach: User) -> None:
    """The longest-standing other coach takes over their work in it. With none, the class ends."""
    lock_class(classroom)
    announce("coach_leaving", classroom, coach)
    classroom.coaches.remove(coach)
    classroom.invitations.filter(coach=coach).delete()
    if heir := next(iter(coaches_in_order(classroom)), None):
        classroom.assignments.filter(coach=coach).update(coach=heir)
        children = coach.managed.filter(memberships__classroom=classroom)
        for child in children.exclude(memberships__classroom__coaches=coach):
            hand_over(child, heir)
            coach.student_links.filter(student=child).delete()
    else:
        classroom.delete()
    end_stranded(coach.student_links.all())


def coaches_in_order(classroom: Classroom) -> list[User]:
    """The class's coaches, in the order in which they joined it."""
    rows = Classroom.coaches.through.objects.filter(classroom=classroom).select_related("user")
    return [row.user for row in rows.order_by("pk")]


def removable_coaches(classroom: Classroom, by: User) -> list[User]:
    """The coaches who joined after `by`. A guest thus cannot take a class from the coach who invited them."""
    coaches = coaches_in_order(classroom)
    return coaches[coaches.index(by) + 1 :] if by in coaches else []


def remove_coach(classroom: Classroom, by: User, username: str) -> None:
    coach = next((one for one in removable_coaches(classroom, by) if one.username == username), None)
    if coach is None:
        raise Refused(_("You can remove only a coach who joined this class after you."))
    stop_coaching(classroom, coach)

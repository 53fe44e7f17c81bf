"""Inviting by link."""

import datetime as dt
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.classes import enrol
from accounts.links import link
from accounts.models import Classroom, Invitation, User
from accounts.refusal import Refused

VALID_FOR = dt.timedelta(days=14)
MOST_OPEN = 50


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires__gt=timezone.now()).select_related("coach", "classroom")


def withdrawable_by(coach: User) -> QuerySet[Invitation]:
    return open_invitations().filter(Q(coach=coach) | Q(classroom__in=coach.coached_classes.all()))


def invite(coach: User, classroom: Classroom | None = None, *, for_coach: bool = False) -> Invitation:
    coach.invitations.filter(expires__lte=timezone.now()).delete()
    if for_coach and classroom is None:
        raise Refused(_("Another coach is invited to a class."))
    if coach.invitations.count() >= MOST_OPEN:
        raise Refused(_("You have %(limit)d open links. Withdraw one first.") % {"limit": MOST_OPEN})
    expires = timezone.now() + VALID_FOR
    return Invitation.objects.create(coach=coach, classroom=classroom, for_coach=for_coach, expires=expires)


def has_accepted(invitation: Invitation, user: User) -> bool:
    """Whether a student is in the invitation's class already, and has agreed to each of its coaches."""
    classroom = invitation.classroom
    if classroom is None or invitation.for_coach or not classroom.memberships.filter(student=user).exists():
        return False
    return not classroom.coaches.exclude(student_links__student=user).exists()


def coaches_behind(invitation: Invitation) -> list[User]:
    """Who will see a student who accepts."""
    classroom = invitation.classroom
    return list(classroom.coaches.order_by("username")) if classroom else [invitation.coach]


@transaction.atomic
def accept(invitation: Invitation, user: User, coaches: Collection[str], *, on_ladder: bool = False) -> None:
    """Join the student to the invitation's coaches.

    `coaches` are the usernames that the student was shown: one who has joined since is not let in.
    """
    behind, classroom = coaches_behind(invitation), invitation.classroom
    if user in behind:
        raise Refused(_("This link is for someone else: you are already the coach."))
    if classroom and invitation.for_coach:
        # Of two people who open it at once, only one deletes the row.
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Refused(_("This link has been used."))
        classroom.coaches.add(user)
        if invitation.coach.may_invite:
            User.objects.filter(pk=user.pk).update(may_invite=True)
        for child in User.objects.filter(memberships__classroom=classroom, managed_by=invitation.coach):
            link(user, child)
        return
    if classroom:
        enrol(classroom, [user], on_ladder=on_ladder)
    for coach in behind:
        if coach.username in coaches:
            link(coach, user, personal=classroom is None)

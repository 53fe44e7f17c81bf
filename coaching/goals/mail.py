"""Sending a finished goal's report to a player who asked for it."""

from django.conf import settings
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.mail import sends_mail
from accounts.models import User
from accounts.preferences import preferences_of
from coaching.cards.window import choose_window
from coaching.goals.plan import offer, plan_for, plan_of
from coaching.models import WeeklyGoal
from jobs.queue import enqueue


def can_be_mailed(player: User) -> bool:
    return bool(player.email) and sends_mail()


def request_report(player_id: int) -> None:
    if _unmailed(player_id):
        enqueue("goal_report", player_id, player_id)


def _unmailed(player_id: int) -> WeeklyGoal | None:
    """The goal in hand, or the one before it: the games that finish a goal can also change the focus."""
    newest = list(WeeklyGoal.objects.filter(player_id=player_id)[:2])
    owed = [one for one in newest if one.by_email and not one.mailed]
    return next((one for one in owed[::-1] if one.result is None or plan_for(one).is_finished), None)


def mail_report(player_id: int) -> None:
    """The job. A mail server that refuses the message has it tried again."""
    if (taken := _unmailed(player_id)) is None or not (plan := plan_for(taken)).is_finished:
        return
    player, window = plan.taken.player, choose_window(player_id, plan.taken.scale)
    if window is None or not can_be_mailed(player):
        return
    with preferences_of(player):
        context = {
            "plan": plan,
            "progress": plan.progress,
            "offer": offer(window, plan_of(player_id)),
            "url": settings.PUBLIC_URL
            and settings.PUBLIC_URL + reverse("skills:plan", args=[player.username]),
        }
        subject = settings.ACCOUNT_EMAIL_SUBJECT_PREFIX + _("Your ten games are in")
        send_mail(subject, render_to_string("skills/report.txt", context), None, [player.email])
    WeeklyGoal.objects.filter(pk=plan.taken.pk).update(mailed=True)

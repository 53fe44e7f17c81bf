"""The one periodic job that deletes what has expired."""

import datetime as dt
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import connection
from django.db.models import QuerySet
from django.utils import timezone

from accounts import submissions
from accounts.models import Invitation, Submission
from jobs.worker import Postponed
from play.models import LiveGame
from practice import trials
from practice.models import Exercise, Trial

INTERVAL = dt.timedelta(hours=6)
BATCH = 500
"""Rows deleted in one transaction, so that a year's backlog keeps no other writer waiting."""


def clear_expired(_target: int) -> None:
    now = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(Submission.objects.filter(created__lt=now - submissions.KEPT_FOR))
    _delete(Invitation.objects.filter(expires__lt=now))
    _delete(Trial.objects.filter(created__lt=now - trials.KEPT_FOR))
    _delete(_unused_exercises())
    _delete(LiveGame.objects.expired(now))
    # Django's database cache has no call for this, and culls only once it is full.
    with connection.cursor() as cursor:
        table = connection.ops.quote_name(str(settings.CACHES["default"]["LOCATION"]))
        cursor.execute(
            f"DELETE FROM {table} WHERE expires < %s", [connection.ops.adapt_datetimefield_value(now)]
        )
    raise Postponed(INTERVAL.total_seconds())


def _unused_exercises() -> QuerySet[Exercise]:
    """Exercises that a coach set or asked and that nothing points at.

    One with a habit serves the next player.
    """
    unused = {f"{relation.name}__isnull": True for relation in Exercise._meta.related_objects}
    return Exercise.objects.filter(owner=None, habit="", **unused)


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=batch).delete()

"""Reading and changing the answer that a player has under way."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.utils import timezone

from practice.models import AnswerUnderWay, Schedule


def under_way(schedule: Schedule) -> AnswerUnderWay:
    """A new one, if the stored one is from a free try and the next answer counts, or the reverse."""
    counts = schedule.is_open(schedule.player.today)
    stored = AnswerUnderWay.objects.filter(schedule=schedule, counts=counts).first()
    return stored or AnswerUnderWay(schedule=schedule, counts=counts)


@contextmanager
def changing(schedule: Schedule) -> Iterator[AnswerUnderWay]:
    """Locks the schedule, so that two tabs take turns, and stores the changes."""
    with transaction.atomic():
        row = Schedule.objects.select_for_update().filter(pk=schedule.pk)
        schedule.refresh_from_db(fields=["stability", "difficulty", "answered_on", "due"], from_queryset=row)
        so_far = under_way(schedule)
        yield so_far
        so_far.save()


def start_clock(schedule: Schedule) -> float:
    """Seconds since a timed exercise was first shown today. A free try always starts at zero."""
    now, zone = timezone.now(), schedule.player.zone
    with changing(schedule) as so_far:
        shown_on = so_far.shown_at and timezone.localdate(so_far.shown_at, zone)
        if not (so_far.shown_at and so_far.counts and shown_on == schedule.player.today):
            so_far.shown_at = now
        return (now - so_far.shown_at).total_seconds()

"""After a miss, the same pattern in another position, so that remembering the picture is not enough."""

import datetime as dt

from practice.models import Attempt, Schedule


def follow_up(attempt: Attempt) -> None:
    """Ask for another position after a miss, and again when the missed one has come back.

    Missing that other position brings the first back the next day, whatever was remembered of it.
    """
    schedule = attempt.schedule
    latest = schedule.attempts.reverse().values_list("correct", flat=True)[:2]
    if schedule.exercise.pattern and not all(latest):
        Schedule.objects.filter(pk=schedule.pk).update(wants_follow_up=True)
    if schedule.follows_id and not attempt.correct and len(latest) == 1:
        tomorrow = schedule.player.today + dt.timedelta(days=1)
        Schedule.objects.filter(pk=schedule.follows_id, due__gt=tomorrow).update(due=tomorrow)

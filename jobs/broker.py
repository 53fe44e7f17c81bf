"""Nudges for Celery workers. A lost nudge loses no work: the sweeper sends another."""

import logging

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError

logger = logging.getLogger(__name__)

app = Celery("elocoach", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")

MOST_NUDGES = 16
"""Each nudge keeps one worker busy until its queue is empty, and every sweep adds more."""


def nudge(queue: str, jobs: int = 1) -> None:
    """Tell workers that a queue has work. Embedded workers poll instead."""
    if not settings.REDIS_URL:
        return
    try:
        with app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            for _ in range(min(jobs, MOST_NUDGES)):
                app.send_task(
                    "jobs.tasks.work", [queue], queue=queue, expires=60, retry=False, connection=connection
                )
    except OperationalError as error:
        logger.warning("Redis cannot be reached (%s); the work waits for the next sweep.", error)

"""Nudges for workers. A lost nudge loses no work: the sweeper sends another."""

import logging
from typing import cast

from celery import Celery
from django.conf import settings
from kombu.exceptions import OperationalError
from kombu.transport.virtual import Channel
from redis import RedisError

from push.bell import SUPERVISOR, ring

logger = logging.getLogger(__name__)

app = Celery("elocoach", include=["jobs.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")

MOST_NUDGES = 16
"""The most nudges that one queue has in Redis. Each keeps one worker busy until the queue is empty."""


def nudge(queue: str, jobs: int = 1) -> None:
    """Tell workers that a queue has work."""
    if not settings.REDIS_URL:
        ring(queue)
        ring(SUPERVISOR)
        return
    try:
        with app.connection_for_write(transport_options={"max_retries": 0}) as connection:
            waiting = cast(Channel, connection.default_channel).queue_declare(queue).message_count
            for _ in range(min(jobs, MOST_NUDGES - waiting)):
                app.send_task("jobs.tasks.work", [queue], queue=queue, retry=False, connection=connection)
    except (OperationalError, RedisError) as error:
        logger.warning("Redis cannot be reached (%s); the work waits for the next sweep.", error)

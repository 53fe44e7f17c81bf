"""Claiming a job, and holding it for as long as the worker lives."""

import datetime as dt
import logging
import threading
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import DatabaseError, connection
from django.db.models import F, QuerySet
from django.utils import timezone

from jobs.kinds import job_kinds
from jobs.models import Job

logger = logging.getLogger(__name__)


def lease_of(kind: str) -> dt.timedelta:
    """How long a killed worker's job of this kind stays untouched."""
    own = [usual.lease_seconds] if (usual := job_kinds().get(kind)) else []
    return dt.timedelta(seconds=min([settings.JOB_LEASE_SECONDS, *own]))


def claimable(queue: str) -> QuerySet[Job]:
    """Jobs that are due, and running ones whose lease has ended."""
    return Job.objects.filter(queue=queue, available_at__lte=timezone.now()).exclude(state=Job.State.FAILED)


def claim(queue: str) -> Job | None:
    while candidate := claimable(queue).order_by("priority", "turn", "id").values_list("pk", "kind").first():
        (pk, kind), lease = candidate, uuid.uuid4()
        # Of several workers that picked this row, only one still finds it claimable.
        claimable(queue).filter(pk=pk).update(
            state=Job.State.RUNNING,
            lease=lease,
            available_at=timezone.now() + lease_of(kind),
            attempts=F("attempts") + 1,
            asked_again=False,
        )
        if job := Job.objects.filter(pk=pk, lease=lease).first():
            return job
    return None


def held(job: Job) -> QuerySet[Job]:
    """The job's row, unless another worker has taken it over."""
    return Job.objects.filter(pk=job.pk, lease=job.lease)


@contextmanager
def renewing(job: Job) -> Iterator[None]:
    """Keep the lease alive while the body runs."""
    finished, lease = threading.Event(), lease_of(job.kind)

    def renew() -> None:
        while not finished.wait(lease.total_seconds() / 4):
            try:
                held(job).update(available_at=timezone.now() + lease)
            except DatabaseError as error:
                logger.warning("The lease on %s could not be renewed: %s", job, error)
            finally:
                connection.close()

    threading.Thread(target=renew, daemon=True).start()
    try:
        yield
    finally:
        finished.set()


def queues_with_work(queues: Iterable[str]) -> list[str]:
    due = Job.objects.filter(available_at__lte=timezone.now()).exclude(state=Job.State.FAILED)
    return list(due.filter(queue__in=queues).values_list("queue", flat=True).distinct())

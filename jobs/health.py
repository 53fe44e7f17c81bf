"""How the background work stands."""

import datetime as dt
import socket
from dataclasses import dataclass

from django.core.cache import cache
from django.db.models import Count, Min, Q
from django.utils import timezone

from jobs.broker import app
from jobs.models import Job
from jobs.queue import queues

SWEEP_IS_LATE = dt.timedelta(minutes=1)


@dataclass(frozen=True)
class Depth:
    queue: str
    due: int = 0
    running: int = 0
    later: int = 0
    """The jobs that wait for their time, such as the next sync of each linked account."""
    failed: int = 0
    waiting_since: dt.datetime | None = None


def depths() -> list[Depth]:
    due = Q(available_at__lte=timezone.now()) & ~Q(state=Job.State.FAILED)
    rows = Job.objects.values("queue").annotate(
        due=Count("pk", filter=due),
        running=Count("pk", filter=~due & Q(state=Job.State.RUNNING)),
        later=Count("pk", filter=~due & Q(state=Job.State.WAITING)),
        failed=Count("pk", filter=Q(state=Job.State.FAILED)),
        waiting_since=Min("available_at", filter=due),
    )
    found = {row["queue"]: Depth(**row) for row in rows}
    return [found.get(queue, Depth(queue)) for queue in queues()]


def note_sweep() -> None:
    cache.set("swept", True, SWEEP_IS_LATE.total_seconds())


def scheduler_is_alive() -> bool:
    return bool(cache.get("swept"))


def worker_is_alive(queue: str) -> bool:
    """Whether a Celery worker for the queue answers on this machine."""
    return bool(
        app.control.ping(timeout=10, limit=1, pattern=f"{queue}-*@{socket.gethostname()}", matcher="glob")
    )

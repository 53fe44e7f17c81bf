"""Running jobs. Celery's workers and the embedded ones both call `run_next`."""

import datetime as dt
import gc
import logging
import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.db import DatabaseError, InterfaceError, close_old_connections, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.module_loading import import_string

from accounts.models import User
from accounts.preferences import preferences_of
from jobs.kinds import job_kinds
from jobs.leases import claim, held, renewing
from jobs.models import Job
from push.bell import Bell
from push.notices import notify
from translations import _

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
RETRY_SECONDS = 5
LOOK_SECONDS = 1.0
"""How often an idle embedded worker looks for a postponed job that has come due."""


@dataclass(frozen=True)
class MoreToDo:
    """What a job returns when it has done one part of its work and should go back in line for the next."""

    turn: int | None = None
    """A new place in line, for a long job that lets others go first."""


class Postponed(Exception):
    """Raised by a job that must wait, as for a site's rate limit. It does not count as a failed attempt."""

    def __init__(self, seconds: float, reason: str = "", *, turn: int | None = None) -> None:
        super().__init__(reason)
        self.seconds = seconds
        self.turn = turn
        """The job's place in line once the wait is over, if that changes."""


def run_next(queue: str) -> bool:
    """Run the queue's next job. False if there is none."""
    job = claim(queue)
    if job is None:
        return False
    _run(job)
    if job.player_id:
        notify("player", job.player_id)
    return True


def _run(job: Job) -> None:
    if job.attempts > MAX_ATTEMPTS:
        # Every earlier attempt took its worker down with it.
        _release(job, Job.State.FAILED, error=job.error or _("The worker stopped each time it tried this."))
        return
    started = time.monotonic()
    try:
        with renewing(job), preferences_of(User.objects.filter(pk=job.player_id).first()):
            outcome = import_string(job_kinds()[job.kind].function)(job.target)
    except Postponed as pause:
        _release(job, Job.State.WAITING, error=str(pause), wait=pause.seconds, attempts=0, turn=pause.turn)
    except (KeyboardInterrupt, SystemExit):
        _release(job, Job.State.WAITING, attempts=job.attempts - 1)
        raise
    except Exception as error:
        if not Job.objects.filter(pk=job.pk).exists():
            logger.info("%s was cancelled, or its account deleted, while it ran.", job)
            return
        logger.exception("%s of player %s failed on attempt %d", job, job.player_id, job.attempts)
        state = Job.State.WAITING if job.attempts < MAX_ATTEMPTS else Job.State.FAILED
        _release(job, state, error=str(error) or type(error).__name__, wait=RETRY_SECONDS * job.attempts)
    else:
        if isinstance(outcome, MoreToDo):
            _release(job, Job.State.WAITING, attempts=0, turn=outcome.turn)
            return
        _finish(job)
        logger.info("%s of player %s took %.2f s", job, job.player_id, time.monotonic() - started)


def work_forever(queue: str, idle_seconds: float = math.inf) -> None:
    """Run an embedded worker. It returns after `idle_seconds` without work, which gives its memory back."""
    # What is loaded by now lives for good, and the collector need not walk it again and again.
    gc.freeze()
    bell, busy_at = Bell(queue), time.monotonic()
    while busy_at + idle_seconds > time.monotonic():
        with surviving_outages():
            if run_next(queue):
                busy_at = time.monotonic()
            else:
                bell.wait(LOOK_SECONDS)


@contextmanager
def surviving_outages() -> Iterator[None]:
    try:
        close_old_connections()
        yield
    except (DatabaseError, InterfaceError) as error:
        logger.warning("The database cannot be used (%s); trying again.", error)
        connection.close()
        time.sleep(2)


def _finish(job: Job) -> None:
    with transaction.atomic():
        # The lock makes a concurrent `enqueue` either be seen here or find the row gone.
        row = held(job).select_for_update().first()
        if row and row.asked_again:
            _release(job, Job.State.WAITING, attempts=0)
        elif row:
            row.delete()


def _release(
    job: Job,
    state: Job.State,
    *,
    error: str = "",
    wait: float = 0,
    attempts: int | None = None,
    turn: int | None = None,
) -> None:
    held(job).update(
        state=state,
        lease=None,
        turn=F("turn") if turn is None else turn,
        error=error[:500],
        attempts=job.attempts if attempts is None else attempts,
        available_at=timezone.now() + dt.timedelta(seconds=wait),
    )

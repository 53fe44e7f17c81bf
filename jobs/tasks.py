"""Celery's task, which can be delivered twice without harm, and the sweep that makes up for a lost one."""

import time
from typing import NoReturn

from jobs.broker import MOST_NUDGES, app, nudge
from jobs.health import note_sweep
from jobs.leases import claimable
from jobs.queue import queues
from jobs.worker import run_next, surviving_outages

SWEEP_SECONDS = 5


@app.task
def work(queue: str) -> None:
    if run_next(queue):
        nudge(queue)


@app.task
def sweep() -> None:
    """Nudge every queue that has work with no live lease."""
    note_sweep()
    for queue in queues():
        if due := claimable(queue)[:MOST_NUDGES].count():
            nudge(queue, due)


def sweep_forever() -> NoReturn:
    """Sweep the job table on a timer. Celery's beat would pile up messages while no worker takes them."""
    while True:
        with surviving_outages():
            sweep()
        time.sleep(SWEEP_SECONDS)

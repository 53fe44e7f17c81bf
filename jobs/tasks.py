"""Celery's two tasks. Either can be delivered twice, or never, without harm."""

from jobs.broker import MOST_NUDGES, app, nudge
from jobs.health import note_sweep
from jobs.leases import claimable
from jobs.queue import queues
from jobs.worker import run_next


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

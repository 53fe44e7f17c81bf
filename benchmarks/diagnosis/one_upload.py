"""Upload one file to a new site, run every job that follows, and print each kind's CPU seconds as JSON.

It is run as a script in the checkout that it measures, so it uses only names that the release has too.
"""

import json
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path

import psutil

from benchmarks.scratch import use_database_in

QUEUES = ("imports", "reviews", "models")
TIMERS = ("forget_file", "clear_expired", "sync_timer")
"""Jobs that wait for hours, and are no part of a diagnosis."""


def measure(file: Path) -> dict[str, list[float]]:
    """For each kind of job, the seconds in Python and in the engines."""
    from accounts.models import User
    from games.importing import start_import
    from jobs.leases import claimable
    from jobs.models import Job
    from jobs.worker import run_next

    costs: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    start_import(User.objects.create_user("newcomer").pk, file.name, [file.read_bytes()])
    while Job.objects.exclude(kind__in=TIMERS).exists():
        if failed := Job.objects.filter(state=Job.State.FAILED).first():
            sys.exit(f"{failed} failed: {failed.error}")
        due = {queue: claimable(queue).order_by("priority", "turn", "id").first() for queue in QUEUES}
        for queue, job in due.items():
            if job:
                python, engines = time.process_time(), _engine_seconds()
                run_next(queue)
                costs[job.kind][0] += time.process_time() - python
                costs[job.kind][1] += _engine_seconds() - engines
        if not any(due.values()):
            time.sleep(0.5)
    return costs


def _engine_seconds() -> float:
    own = psutil.Process()
    ended = own.cpu_times().children_user + own.cpu_times().children_system
    return ended + sum(sum(child.cpu_times()[:2]) for child in own.children(recursive=True))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        use_database_in(folder)
        print(json.dumps(measure(Path(sys.argv[1]))))

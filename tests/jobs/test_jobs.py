import datetime as dt

import pytest
from django.utils import timezone

from jobs import leases
from jobs.models import Job
from jobs.queue import enqueue, retry
from jobs.worker import MAX_ATTEMPTS, MoreToDo, run_next

pytestmark = pytest.mark.django_db
calls = []
BROKEN, ASKS_AGAIN, LONG = 13, 7, 99


def work(target):
    calls.append(target)
    if target == BROKEN:
        raise ValueError("This one is broken.")
    if calls == [ASKS_AGAIN]:
        enqueue("work", target, None)
    return MoreToDo(turn=1) if target == LONG and calls.count(LONG) <= MAX_ATTEMPTS + 1 else None


@pytest.fixture(autouse=True)
def _kind(settings):
    settings.JOB_KINDS = {"work": ("reviews", f"{__name__}.work")}
    calls.clear()


def time_passes():
    Job.objects.update(available_at=timezone.now() - dt.timedelta(seconds=1))


def test_a_job_asked_for_twice_runs_once(run_jobs):
    enqueue("work", 1, None)
    enqueue("work", 1, None)
    run_jobs()
    assert (calls, Job.objects.count()) == ([1], 0)


def test_a_job_asked_for_while_it_runs_runs_again(run_jobs):
    enqueue("work", ASKS_AGAIN, None)
    run_jobs()
    assert calls == [ASKS_AGAIN, ASKS_AGAIN]


def test_a_job_with_more_to_do_lets_others_go_first_and_uses_up_no_attempts(run_jobs):
    enqueue("work", LONG, None)
    enqueue("work", 2, None)
    run_jobs()
    assert (calls, Job.objects.count()) == ([LONG, 2, *[LONG] * (MAX_ATTEMPTS + 1)], 0)


def test_a_job_that_keeps_failing_is_set_aside_with_its_reason_and_blocks_nothing(run_jobs):
    enqueue("work", BROKEN, None)
    enqueue("work", 2, None)
    for _ in range(MAX_ATTEMPTS + 2):
        run_jobs()
        time_passes()
    assert calls == [BROKEN, 2, BROKEN, BROKEN]
    assert Job.objects.values_list("state", "error").get() == ("failed", "This one is broken.")
    retry(Job.objects.all())
    assert run_next("reviews")


def test_a_dead_workers_job_is_taken_over_when_its_lease_ends():
    enqueue("work", 1, None)
    abandoned = leases.claim("reviews")
    assert not run_next("reviews")
    time_passes()
    assert leases.claim("reviews").pk == abandoned.pk
    assert not leases.held(abandoned).exists()

"""Asking for background work."""

from collections.abc import Collection, Sequence
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from jobs.broker import nudge
from jobs.kinds import job_kinds
from jobs.models import Job


def queues() -> list[str]:
    return sorted({kind.queue for kind in job_kinds().values()})


def enqueue(
    kind: str, target: int, player_id: int | None, *, priority: int | None = None, turn: int = 0
) -> None:
    """Have the job run as soon as possible. If it is running, it runs once more afterwards."""
    usual = job_kinds()[kind]
    queue, priority = usual.queue, usual.priority if priority is None else priority
    with transaction.atomic():
        # The lock stops a worker from deleting the row between this read and the update.
        job, created = Job.objects.select_for_update().get_or_create(
            kind=kind,
            target=target,
            defaults={"player_id": player_id, "queue": queue, "priority": priority, "turn": turn},
        )
        row = Job.objects.filter(pk=job.pk)
        if job.state == Job.State.RUNNING:
            row.update(asked_again=True)
        elif not created:
            retry(row)
        transaction.on_commit(partial(nudge, queue))


def line_up(kind: str, targets: Sequence[int], player_id: int, *, priority: int | None = None) -> None:
    """Put a player's targets in line in the given order. Jobs that exist already only change place."""
    usual = job_kinds()[kind]
    queue, priority = usual.queue, usual.priority if priority is None else priority
    Job.objects.bulk_create(
        (
            Job(kind=kind, target=target, player_id=player_id, queue=queue, priority=priority, turn=turn)
            for turn, target in enumerate(targets)
        ),
        batch_size=500,
        update_conflicts=True,
        unique_fields=["kind", "target"],
        update_fields=["priority", "turn"],
    )
    if targets:
        # One that is running may have read its target before the change that brought it here.
        Job.objects.filter(kind=kind, player_id=player_id, state=Job.State.RUNNING).update(asked_again=True)
        transaction.on_commit(partial(nudge, queue, len(targets)))


def cancel(kind: str, target: int) -> None:
    Job.objects.filter(kind=kind, target=target).delete()


def cancel_all_but(kind: str, targets: Collection[int], player_id: int) -> None:
    waiting = Job.objects.filter(kind=kind, player_id=player_id, state=Job.State.WAITING)
    unwanted = [pk for pk, target in waiting.values_list("pk", "target") if target not in targets]
    for start in range(0, len(unwanted), 500):
        waiting.filter(pk__in=unwanted[start : start + 500]).delete()


def retry(jobs: QuerySet[Job]) -> int:
    """Give failed or postponed jobs a fresh start, and return how many."""
    idle = jobs.exclude(state=Job.State.RUNNING)
    names = set(idle.values_list("queue", flat=True))
    count = idle.update(state=Job.State.WAITING, attempts=0, error="", available_at=timezone.now())
    for queue in names:
        transaction.on_commit(partial(nudge, queue, count))
    return count

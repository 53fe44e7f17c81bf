"""Questions about work that is still owed. No other app reads the Job table."""

from collections.abc import Collection, Iterable

from django.db.models import QuerySet
from django.utils import timezone

from jobs.models import Job as Job
from jobs.queue import retry


def job_for(kind: str, target: int) -> Job | None:
    return Job.objects.filter(kind=kind, target=target).first()


def failure_of(kind: str, target: int) -> Job | None:
    """The target's job, if it has used up its attempts."""
    return Job.objects.filter(kind=kind, target=target, state=Job.State.FAILED).first()


def errors_of(kind: str, targets: Iterable[int]) -> dict[int, str]:
    """For each target that has a job: why it is held up, or an empty string if it is not."""
    return dict(Job.objects.filter(kind=kind, target__in=targets).values_list("target", "error"))


def is_running(kind: str, target: int) -> bool:
    """Whether a worker holds a live lease on the target's job."""
    running = Job.objects.filter(state=Job.State.RUNNING, available_at__gt=timezone.now())
    return running.filter(kind=kind, target=target).exists()


def is_waiting(player_id: int, kind: str, priority: int | None = None) -> bool:
    waiting = _of(player_id, [kind]).filter(state=Job.State.WAITING)
    return (waiting if priority is None else waiting.filter(priority=priority)).exists()


def is_under_way(player_id: int, kinds: Collection[str]) -> bool:
    """Whether any of the player's jobs of these kinds is waiting or running."""
    return _of(player_id, kinds).exclude(state=Job.State.FAILED).exists()


def targets_under_way(player_id: int | None, kind: str) -> set[int]:
    return set(_of(player_id, [kind]).exclude(state=Job.State.FAILED).values_list("target", flat=True))


def first_unhindered(player_id: int, kinds: Collection[str]) -> Job | None:
    return _of(player_id, kinds).filter(error="").order_by("priority").first()


def count_failed(player_id: int, kinds: Collection[str]) -> int:
    return _of(player_id, kinds).filter(state=Job.State.FAILED).count()


def first_error(player_id: int, kinds: Collection[str]) -> str:
    """Why one of the player's jobs of these kinds has failed or is waiting; empty if none is."""
    return _of(player_id, kinds).exclude(error="").values_list("error", flat=True).first() or ""


def retry_held_up(player_id: int, kinds: Collection[str]) -> int:
    return retry(_of(player_id, kinds).exclude(error=""))


def all_held_up() -> QuerySet[Job]:
    """Every player's jobs that have failed or wait with a reason."""
    return Job.objects.exclude(error="")


def _of(player_id: int | None, kinds: Collection[str]) -> QuerySet[Job]:
    return Job.objects.filter(player=player_id, kind__in=kinds)

from django.conf import settings
from django.db import models
from django.utils import timezone


class Job(models.Model):
    """Work that is still owed. The row is the truth, and it is deleted when the work is done."""

    class State(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        FAILED = "failed"

    kind = models.CharField(max_length=30, help_text="A key of the table of jobs.")
    target = models.BigIntegerField(help_text="The id that the kind's function is called with.")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="jobs")
    queue = models.CharField(max_length=20)
    priority = models.SmallIntegerField(default=0, help_text="Lower goes first.")
    turn = models.IntegerField(
        default=0,
        help_text="Its place in its own player's line. Everyone's first goes before anyone's second.",
    )
    state = models.CharField(max_length=10, choices=State, default=State.WAITING)
    available_at = models.DateTimeField(
        default=timezone.now, help_text="When it may be claimed; while it runs, when the lease ends."
    )
    lease = models.UUIDField(null=True, editable=False)
    attempts = models.SmallIntegerField(default=0)
    asked_again = models.BooleanField(default=False, help_text="Run once more after the current run.")
    error = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "target"], name="one_job_per_target")]
        indexes = [models.Index(fields=["queue", "priority", "turn", "id"], name="job_order")]

    def __str__(self) -> str:
        return f"{self.kind} {self.target}"

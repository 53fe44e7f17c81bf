"""What a player has done in a drill so far. It is stored, so that a reload undoes none of it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field

from django.db import transaction

from practice.day import is_open
from practice.models import Drill


@dataclass
class Progress:
    counts: bool
    """Whether it belongs to an answer that counts. What was done in a free try does not carry over."""
    threat_named: bool = False
    threat: str | None = None
    line: list[str] = field(default_factory=list)
    """From the start: the moves played, and then those that lead to the point."""
    hints: dict[str, int] = field(default_factory=dict)
    """How many were taken, by the plies played before them."""

    @property
    def help_taken(self) -> int:
        return max(self.hints.values(), default=0)


def progress_of(drill: Drill) -> Progress:
    counts = is_open(drill)
    return Progress(**drill.progress) if drill.progress.get("counts") == counts else Progress(counts)


@contextmanager
def changing_progress(drill: Drill) -> Iterator[Progress]:
    with transaction.atomic():
        row = Drill.objects.select_for_update().filter(pk=drill.pk)
        drill.refresh_from_db(from_queryset=row, fields=["progress", "memory", "due"])
        progress = progress_of(drill)
        yield progress
        drill.progress = asdict(progress)
        row.update(progress=drill.progress)

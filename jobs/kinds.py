"""What each kind of job runs, on which queue, and how soon."""

import math
from dataclasses import dataclass

from django.conf import settings
from django.utils.module_loading import import_string


@dataclass(frozen=True)
class JobKind:
    queue: str
    function: str
    """The dotted path of a function that takes the target's id and returns None or `MoreToDo`."""
    priority: int = 0
    """Lower goes first within a queue."""
    unattended_priority: int = 0
    """The priority of a run that a timer asked for, which no player is waiting on."""
    lease_seconds: float = math.inf
    """A shorter lease than the site's, for work that a player is waiting for at a board."""


def job_kinds() -> dict[str, JobKind]:
    """The table is named in the settings, so that any app can ask for work without importing it."""
    own = {kind: JobKind(*entry) for kind, entry in settings.JOB_KINDS.items()}
    return {**import_string(settings.JOB_TABLE), **own}

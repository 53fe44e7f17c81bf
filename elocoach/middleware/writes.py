"""Noticing whether a request changed the database."""

import re
from collections.abc import Callable
from typing import Any

from django.db import transaction

_WRITE = re.compile(
    r'\s*(INSERT (OR IGNORE )?INTO|UPDATE|DELETE FROM) "(?!(cache|django_session|accounts_submission)")'
)


def is_write(sql: str) -> bool:
    """Throttles, sessions and kept replies are bookkeeping, and do not count."""
    return bool(_WRITE.match(sql))


class Writes:
    """For `connection.execute_wrapper`."""

    def __init__(self) -> None:
        self.made = False
        self.committed = False

    def __call__(self, execute: Callable[..., Any], sql: str, *rest: Any) -> Any:
        result = execute(sql, *rest)
        if not self.committed and is_write(sql):
            self.made = True
            transaction.on_commit(self._note_commit)
        return result

    def _note_commit(self) -> None:
        self.committed = True

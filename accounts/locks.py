"""Letting one request at a time through, across all processes and machines."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction


@contextmanager
def in_turn(name: str) -> Iterator[bool]:
    """A transaction that waits for every other of that name. It always gets its turn, and yields True."""
    with transaction.atomic():
        # On SQLite each transaction already waits for all others.
        if connection.vendor == "postgresql":
            number = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [number])
        yield True

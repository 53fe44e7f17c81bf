"""Notices that a topic has changed, from any process to every web process.

Postgres carries them itself. With SQLite all processes are on one machine, and each web process has a bell.
"""

import asyncio
import logging
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import psycopg
from django.db import DatabaseError, connection, transaction

from push.bell import FOLDER_VARIABLE, Bell, bells_named, hang_bells, ring

logger = logging.getLogger(__name__)

CHANNEL = "elocoach"
RETRY_SECONDS = 1


def notify(feed: str, key: object) -> None:
    """Send the notice once the transaction has committed."""
    transaction.on_commit(partial(_send, f"{feed}:{key}"))


def _send(topic: str) -> None:
    if connection.vendor == "postgresql":
        # The change is stored, and every page is brought up to date now and then in any case.
        with suppress(DatabaseError), connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, topic])
    else:
        for name in bells_named("web-*"):
            ring(name, topic)


async def receive(changed: Callable[[Iterable[str] | None], None]) -> None:
    """Call `changed` with the topics of each notice, and with None when some may have been missed."""
    if connection.vendor == "postgresql":
        await _from_postgres(changed)
    elif FOLDER_VARIABLE in os.environ:
        name = f"web-{os.getpid()}"
        with suppress(FileExistsError):
            hang_bells(Path(os.environ[FOLDER_VARIABLE]), [name])
        bell = Bell(name)
        asyncio.get_running_loop().add_reader(bell.pipe or 0, lambda: changed(bell.messages()))


async def _from_postgres(changed: Callable[[Iterable[str] | None], None]) -> None:
    parameters: dict[str, Any] = connection.get_connection_params() | {
        "cursor_factory": None,
        "autocommit": True,
    }
    while True:
        try:
            async with await psycopg.AsyncConnection.connect(**parameters) as listening:
                await listening.execute(f"LISTEN {CHANNEL}")
                changed(None)
                async for notice in listening.notifies():
                    changed([notice.payload])
        except psycopg.Error as error:
            logger.warning("The database's notices cannot be heard (%s); trying again.", error)
            await asyncio.sleep(RETRY_SECONDS)

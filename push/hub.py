"""One web process's open sockets, by topic. A topic's state is read once for all who listen to it."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Coroutine, Iterable, Sequence
from typing import Any, Protocol

from channels.db import database_sync_to_async
from django.contrib.sessions.models import Session
from django.db import DatabaseError, InterfaceError
from django.utils import timezone

from accounts.access import Viewer
from accounts.models import User
from push import notices
from push.feeds import States, feed_of, states_of

logger = logging.getLogger(__name__)

REFRESH_SECONDS = 20
"""Every topic is read again this often, in case a notice was lost or someone's access has ended."""


class Listener(Protocol):
    viewer: Viewer
    session_key: str | None

    async def tell(self, topic: str, state: Any) -> None: ...


class Hub:
    def __init__(self) -> None:
        self.listeners: defaultdict[str, set[Listener]] = defaultdict(set)
        self._stale: set[str] = set()
        self._sending: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self) -> None:
        self.run(notices.receive(self.changed))
        self.run(self._refresh_forever())

    def run(self, work: Coroutine[Any, Any, None]) -> None:
        # The event loop keeps no hold on a task.
        self._tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self._tasks.discard)

    async def join(self, topic: str, listener: Listener) -> None:
        """The listener is told the present state at once, so nothing is missed before it."""
        self.listeners[topic].add(listener)
        await self._tell(topic, [listener])

    def leave(self, topic: str, listener: Listener) -> None:
        self.listeners[topic].discard(listener)
        if not self.listeners[topic]:
            del self.listeners[topic]

    def changed(self, topics: Iterable[str] | None) -> None:
        """None stands for every topic."""
        for topic in set(self.listeners) if topics is None else self.listeners.keys() & topics:
            self._stale.add(topic)
            if topic not in self._sending:
                self._sending.add(topic)
                self.run(self._send_while_stale(topic))

    async def _send_while_stale(self, topic: str) -> None:
        feed = feed_of(topic)
        try:
            while topic in self._stale:
                self._stale.remove(topic)
                await self._tell(topic, list(self.listeners.get(topic, ())))
                await asyncio.sleep(feed.pause if feed else 0)
        finally:
            self._sending.remove(topic)

    async def _tell(self, topic: str, listeners: Sequence[Listener]) -> None:
        try:
            states = await database_sync_to_async(states_for)(topic, listeners)
        except (DatabaseError, InterfaceError) as error:
            logger.warning("The database cannot be used (%s); %s waits.", error, topic)
            return
        await asyncio.gather(*(one.tell(topic, state) for one, state in zip(listeners, states, strict=True)))

    async def _refresh_forever(self) -> None:
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            self.changed(None)


def states_for(topic: str, listeners: Sequence[Listener]) -> States:
    """Whoever has signed out since they connected, or has had their password changed, is turned away."""
    sessions = Session.objects.filter(
        pk__in=[one.session_key for one in listeners], expire_date__gt=timezone.now()
    )
    users = User.objects.filter(pk__in=[one.viewer.pk for one in listeners], is_active=True)
    keys, passwords = set(sessions.values_list("pk", flat=True)), dict(users.values_list("pk", "password"))

    def is_current(one: Listener) -> bool:
        if not isinstance(one.viewer, User):
            return True
        return one.session_key in keys and passwords.get(one.viewer.pk) == one.viewer.password

    current = [one for one in listeners if is_current(one)]
    states = dict(zip(current, states_of(topic, [one.viewer for one in current]), strict=True))
    return [states.get(one) for one in listeners]


hub = Hub()

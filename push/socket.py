"""A page's WebSocket. It sends `+topic` or `-topic`, and gets `{topic, state}`. A null state ends it."""

import asyncio
import time
from typing import Any, ClassVar

import msgspec
from channels.auth import get_user
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings

from accounts.access import Viewer
from push.feeds import NUDGE
from push.hub import hub

MOST_SOCKETS, MOST_TOPICS, MOST_A_MINUTE = 2000, 20, 600
"""Limits for one web process, for one socket, and on one socket's messages."""
BEAT_SECONDS = 5
"""A page that hears nothing for longer knows that its network has gone."""


class PageSocket(AsyncWebsocketConsumer):  # type: ignore[misc]
    open_sockets: ClassVar[int] = 0
    viewer: Viewer
    session_key: str | None
    _beating: asyncio.Task[None] | None = None

    async def connect(self) -> None:
        if not self._is_from_our_page() or PageSocket.open_sockets >= MOST_SOCKETS:
            await self.close()
            return
        self.viewer, self.session_key = await get_user(self.scope), self.scope["session"].session_key
        self._last: dict[str, Any] = {}
        self._minute, self._heard = 0, 0
        await self.accept()
        PageSocket.open_sockets += 1
        self._beating = asyncio.create_task(self._beat())

    async def disconnect(self, code: int) -> None:
        if self._beating:
            PageSocket.open_sockets -= 1
            self._beating.cancel()
            for topic in list(self._last):
                self._leave(topic)

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        minute = int(time.monotonic() // 60)
        self._minute, self._heard = minute, self._heard + 1 if minute == self._minute else 1
        sign, topic = (text_data or "")[:1], (text_data or "")[1:]
        if sign == "-":
            self._leave(topic)
        elif sign == "+" and len(self._last) < MOST_TOPICS and self._heard <= MOST_A_MINUTE:
            self._last[topic] = None
            await hub.join(topic, self)
        else:
            await self.close()

    async def tell(self, topic: str, state: Any) -> None:
        if topic not in self._last or (state not in (None, NUDGE) and state == self._last[topic]):
            return
        self._last[topic] = state
        if state is None:
            self._leave(topic)
        await self._say({"topic": topic, "state": state})

    def _leave(self, topic: str) -> None:
        self._last.pop(topic, None)
        hub.leave(topic, self)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_SECONDS)
            await self._say({})

    async def _say(self, message: dict[str, Any]) -> None:
        try:
            await self.send(msgspec.json.encode(message).decode())
        except (OSError, RuntimeError):
            # The page has gone, and `disconnect` is on its way.
            return

    def _is_from_our_page(self) -> bool:
        """A browser sends its cookies on a socket that any other site opens."""
        headers = {name: value.decode("latin-1") for name, value in self.scope["headers"]}
        origin = headers.get(b"origin", "")
        return origin.partition("://")[2] == headers.get(b"host") or origin in settings.CSRF_TRUSTED_ORIGINS

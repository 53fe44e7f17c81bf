"""The entry point for the web server: pages run in threads, and sockets and the games' clocks in its loop."""

import gc
import os
from collections.abc import Awaitable, Callable
from typing import Any

from a2wsgi import WSGIMiddleware
from django.core.wsgi import get_wsgi_application
from django.urls import reverse
from django.utils.module_loading import import_string

from openings.preloading import preload

THREADS = 6
Channel = Callable[..., Awaitable[Any]]

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elocoach.settings")
# Django's own ASGI handler would read a whole upload before any limit is checked, and hold a whole export.
_pages: Any = WSGIMiddleware(get_wsgi_application(), workers=THREADS)  # type: ignore[arg-type]
# These need Django's models, which have only now been loaded.
_sockets = import_string("channels.sessions.SessionMiddlewareStack")(
    import_string("push.socket.PageSocket").as_asgi()
)
_hub = import_string("push.hub.hub")
_keep_time = import_string("play.timekeeping.keep_time")
preload()
# This imports every view. All that is loaded by now lives for good, and each time that the collector
# walked it a page would stall for a tenth of a second.
reverse("home")
gc.freeze()


async def application(scope: dict[str, Any], receive: Channel, send: Channel) -> None:
    if scope["type"] == "lifespan":
        _hub.start()
        _hub.run(_keep_time())
    else:
        # WSGI cannot tell X_Forwarded_For from X-Forwarded-For, which only a proxy may set.
        scope["headers"] = [(name, value) for name, value in scope["headers"] if b"_" not in name]
    await (_sockets if scope["type"] == "websocket" else _pages)(scope, receive, send)

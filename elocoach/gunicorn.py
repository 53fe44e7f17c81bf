"""The web server's settings."""

import os

from uvicorn_worker import UvicornWorker


class Worker(UvicornWorker):  # type: ignore[misc]
    CONFIG_KWARGS = {
        "loop": "asyncio",
        "http": "httptools",
        "ws": "websockets-sansio",
        "ws_max_size": 200,
        "ws_per_message_deflate": False,
        # The settings say how many proxies there are, and which of their headers to believe.
        "proxy_headers": False,
        "timeout_graceful_shutdown": 2,
    }


workers = int(os.environ.get("ELOCOACH_WEB_PROCESSES", "2"))
worker_class = Worker
preload_app = True
keepalive = 30
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True

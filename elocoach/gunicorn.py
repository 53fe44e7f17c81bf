"""The web server's settings."""

import os

workers = int(os.environ.get("ELOCOACH_WEB_PROCESSES", "2"))
worker_class = "gthread"
threads = 6
preload_app = True
graceful_timeout = 3
loglevel = "warning"
control_socket_disable = True

"""A real `elocoach serve` on a scratch data folder, for the benchmarks that time it over HTTP."""

import argparse
import os
import socket
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import django

from elocoach.tables import migrate


def use_scratch_data(parser: argparse.ArgumentParser) -> None:
    """Models can be imported only after this."""
    if "ELOCOACH_DATA" not in os.environ:
        parser.error("Set ELOCOACH_DATA to a scratch folder.")
    quiet = {"ELOCOACH_DEMO": "off", "ELOCOACH_BROWSER_ENGINE": "off"}
    os.environ |= {"DJANGO_SETTINGS_MODULE": "elocoach.settings", **quiet}
    django.setup()
    migrate()


@contextmanager
def own_site() -> Iterator[str]:
    """Gives its address once it listens."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [sys.executable, "-u", "-m", "elocoach", "serve", f"--port={port}"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server:
        try:
            if not (server.stdout and server.stdout.readline()):
                raise SystemExit("The site did not start.")
            yield f"http://127.0.0.1:{port}"
        finally:
            server.terminate()

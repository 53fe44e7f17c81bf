"""The commands that need the database. Django is set up only when one of them runs."""

import os
import socket
from contextlib import closing, suppress
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from importlib import import_module
from types import ModuleType

import click
import django
from django.core.exceptions import ImproperlyConfigured

from coaching.terminal.parallel import cores

QUEUES = ("imports", "interactive", "models", "reviews")


@click.command()
@click.option(
    "--host",
    envvar="ELOCOACH_HOST",
    default="127.0.0.1",
    show_default=True,
    help="0.0.0.0 serves your whole network.",
)
@click.option(
    "--port", type=click.IntRange(1, 65535), envvar="ELOCOACH_PORT", default=8000, show_default=True
)
@click.option(
    "--workers",
    type=click.IntRange(0, 256),
    default=lambda: min(cores(), 8),
    help="Review workers; 0 starts no background work at all.  [default: one a core, up to 8]",
)
def serve(host: str, port: int, workers: int) -> None:
    """Serve the site, with its background workers."""
    os.environ["ELOCOACH_HOSTS"] = " ".join([os.environ.get("ELOCOACH_HOSTS", ""), *_own_names(host)])
    with_django("elocoach.serving").serve(host, port, workers)


@click.command()
@click.argument("queue", type=click.Choice([*QUEUES, "scheduler"]))
@click.option(
    "--processes", type=click.IntRange(1, 256), default=1, show_default=True, help="With Redis only."
)
def worker(queue: str, processes: int) -> None:
    """Run one queue's background work, or the scheduler that Celery workers need."""
    with_django("elocoach.serving").work(queue, processes)


@click.command()
@click.argument("service", type=click.Choice(["web", *QUEUES, "scheduler"]))
@click.option(
    "--port", type=click.IntRange(1, 65535), envvar="ELOCOACH_PORT", default=8000, help="The site's."
)
def health(service: str, port: int) -> None:
    """Exit with status 1 unless the site, a Celery worker on this machine or the scheduler is working."""
    if not (_site_answers(port) if service == "web" else with_django("elocoach.serving").is_alive(service)):
        raise click.ClickException(f"The {service} service does not answer.")


@click.command()
@click.argument("username")
def admin(username: str) -> None:
    """Make an existing account an admin."""
    with_django("elocoach.serving").promote(username)


@click.command("reset-link")
@click.argument("username")
@click.option(
    "--port", type=click.IntRange(1, 65535), envvar="ELOCOACH_PORT", default=8000, help="The site's."
)
def reset_link(username: str, port: int) -> None:
    """Print a link with which an account's owner sets a new password."""
    with_django("elocoach.serving").print_reset_link(username, port)


def with_django(module: str) -> ModuleType:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "elocoach.settings")
    try:
        django.setup()
    except OSError as error:
        raise click.UsageError(f"The data folder cannot be used: {error}") from error
    except ImproperlyConfigured as error:
        raise click.UsageError(str(error)) from error
    return import_module(module)


def _site_answers(port: int) -> bool:
    with suppress(OSError, HTTPException), closing(HTTPConnection("127.0.0.1", port, timeout=10)) as site:
        site.request("GET", "/healthz")
        return site.getresponse().status == HTTPStatus.OK
    return False


def _own_names(host: str) -> list[str]:
    """The names that a browser may use for a server that listens on `host`."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    name = socket.gethostname()
    names = ["0.0.0.0", name, f"{name}.local"]
    with suppress(OSError):
        names += socket.gethostbyname_ex(name)[2]
    return names

"""Starting the site: the database, the web server and the workers."""

import os
import signal
import socket
import sys
from functools import partial
from importlib import import_module

import click
from django.conf import settings
from django.db import OperationalError, connection
from gunicorn.app.wsgiapp import WSGIApplication
from kombu.exceptions import OperationalError as BrokerError

from accounts.first_admin import make_admin, setup_path
from accounts.models import User
from accounts.reset_links import reset_path
from coaching.demo.account import ensure_demo
from elocoach import tables
from elocoach.browser_engine import fetch_if_wanted
from elocoach.environment import settle_proxies
from elocoach.pipeline import plan_missing_focuses, plan_outdated_models, plan_outdated_reviews
from elocoach.strays import MARK_VARIABLE
from elocoach.supervisor import Service, command, supervise
from engine.uci.builds import faster_build_advice
from engine.uci.stockfish import EngineMissing, find_stockfish
from jobs.broker import app
from jobs.health import scheduler_is_alive, worker_is_alive
from jobs.leases import queues_with_work
from jobs.queue import enqueue, queues
from jobs.tasks import sweep_forever
from jobs.worker import surviving_outages, work_forever

BOARDS = "interactive"
"""The queue of players at a board."""
BOARD_IDLE_FACTOR = 15
"""How many times as long as other workers the boards' worker keeps its engine, while a player thinks."""
NICENESS = {"reviews": 10, "models": 14}
"""Reviews give way to pages, and the move model to reviews, so that it never delays a first card."""


def serve(host: str, port: int, workers: int) -> None:
    listener = _listen(host, port)
    settle_proxies()
    migrate()
    give_space_back()
    if settings.DEMO:
        ensure_demo()
    plan_outdated_reviews()
    plan_outdated_models()
    plan_missing_focuses()
    enqueue("clear_expired", 0, None)
    address = settings.PUBLIC_URL or f"http://{_shown_host(host)}:{port}"
    click.echo(f"EloCoach is at {address}/  (Ctrl-C stops it)")
    if path := setup_path():
        click.echo(f"There is no admin yet. To become one, open {address}{path}")
    connection.close()
    if workers:
        _check_engine()
    # Loaded once, here, for the web server's processes and the workers to share.
    import_module("elocoach.asgi")
    services = [Service("The web server", partial(_serve_pages, listener)), *_worker_services(workers)]
    supervise(
        [*services, Service("Fetching the browser's engine", fetch_if_wanted, once=True)], _queues_with_work
    )


def work(queue: str, processes: int) -> None:
    if queue == "reviews" and MARK_VARIABLE not in os.environ:
        _check_engine()
    if settings.REDIS_URL and queue == "scheduler":
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        sweep_forever()
    elif settings.REDIS_URL:
        name = f"{queue}-{os.getpid()}@%h"
        settle_proxies()
        quiet = ["--without-gossip", "--without-mingle", "--without-heartbeat"]
        app.start(["--quiet", "worker", "-Q", queue, "-c", str(processes), "-n", name, *quiet])
    elif queue == "scheduler":
        raise click.UsageError("Without REDIS_URL the workers need no scheduler.")
    else:
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        if MARK_VARIABLE not in os.environ:
            work_forever(queue)
        elif queue == BOARDS:
            work_forever(queue, BOARD_IDLE_FACTOR * settings.WORKER_IDLE_SECONDS)
        else:
            work_forever(queue, settings.WORKER_IDLE_SECONDS)


def is_alive(service: str) -> bool:
    if not settings.REDIS_URL:
        raise click.UsageError("Without REDIS_URL, `elocoach serve` watches its own workers.")
    try:
        return scheduler_is_alive() if service == "scheduler" else worker_is_alive(service)
    except (OperationalError, BrokerError) as error:
        raise click.ClickException(f"The {service} service cannot be checked: {error}") from error


def promote(username: str) -> None:
    make_admin(user := _account(username))
    click.echo(f"{user.username} is now an admin.")


def print_reset_link(username: str, port: int) -> None:
    click.echo((settings.PUBLIC_URL or f"http://127.0.0.1:{port}") + reset_path(_account(username)))


def _account(username: str) -> User:
    migrate()
    user = User.objects.filter(username__iexact=username, is_demo=False).first()
    if user is None:
        raise click.UsageError(f"There is no account named {username}. Sign up on the site first.")
    return user


def migrate() -> None:
    try:
        tables.migrate()
    except OperationalError as error:
        raise click.ClickException(f"The database cannot be used: {error}") from error


def give_space_back() -> None:
    """Make SQLite's file shrink when rows are deleted. Switching that on rewrites it once."""
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite" and cursor.execute("PRAGMA auto_vacuum").fetchone() == (0,):
            try:
                cursor.execute("PRAGMA auto_vacuum=FULL")
                cursor.execute("VACUUM")
            except OperationalError as error:
                click.echo(
                    f"The database could not be compacted ({error}); the next start tries again.", err=True
                )


def _check_engine() -> None:
    try:
        if advice := faster_build_advice(find_stockfish()):
            click.echo(advice)
    except EngineMissing as error:
        click.echo(f"Reviews will wait. {error}", err=True)


def _queues_with_work() -> list[str]:
    with surviving_outages():
        return queues_with_work(queues())
    return []


def _listen(host: str, port: int) -> socket.socket:
    """Bound here, so that a taken port is one clear line and an early visitor waits instead of failing."""
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        reason = (error.strerror or "").partition(" (")[0]
        raise click.UsageError(
            f"Cannot listen on {host}:{port}: {reason}. Try another --port or --host."
        ) from error


def _shown_host(host: str) -> str:
    if host in ("0.0.0.0", "::"):
        return socket.gethostname()
    return f"[{host}]" if ":" in host else host


def _serve_pages(listener: socket.socket) -> None:
    address = f"fd://{listener.detach()}"
    sys.argv = ["gunicorn", "elocoach.asgi", "--bind", address, "--config", "python:elocoach.gunicorn"]
    WSGIApplication().run()


def _worker_services(reviewers: int) -> list[Service]:
    if not reviewers:
        return []
    services = []
    for queue in queues():
        count, niceness = reviewers if queue == "reviews" else 1, NICENESS.get(queue, 0)
        name, worker = f"The {queue} worker", ("elocoach", "worker", queue)
        # Reviews follow an import, so their workers start up meanwhile.
        started_by = frozenset([queue, "imports"] if queue == "reviews" else [queue])
        if settings.REDIS_URL:
            services.append(Service(name, command(*worker, "--processes", str(count)), niceness))
        else:
            # A fork starts at once. Nobody waits for the move model, whose CUDA is best kept out of forks.
            run = command(*worker) if queue == "models" else partial(work, queue, 1)
            services += [Service(name, run, niceness, started_by)] * count
    if settings.REDIS_URL:
        services.append(Service("The scheduler", partial(work, "scheduler", 1)))
    return services

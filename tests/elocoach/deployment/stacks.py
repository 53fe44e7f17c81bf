"""The two ways to run, as real processes that a test can kill."""

import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import psutil
import psycopg
import requests
import yaml

from tests.servers import Postgres, Redis, free_port, wait_for

ROOT = Path(__file__).parents[3]
SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]
OWN_SERVICES = [
    name for name, service in SERVICES.items() if "build" in service and "profiles" not in service
]
OTHER_QUEUES = {"models", "interactive"}


def with_defaults(text):
    """As Compose reads it when no variable is set."""
    return re.sub(r"\$\{\w+:-([^}]*)\}", r"\1", text)


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


class Stack(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.processes, port = folder, {}, free_port()
        self.url = f"http://127.0.0.1:{port}"
        self.environment = {
            "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
            "ELOCOACH_DATA": str(folder),
            "ELOCOACH_PORT": str(port),
            "ELOCOACH_DEMO": "off",
            "ELOCOACH_BROWSER_ENGINE": "off",
            "ELOCOACH_IDLE_SECONDS": "600",
            "ELOCOACH_LEASE_SECONDS": "4",
            "ELOCOACH_WEB_PROCESSES": "1",
            "ELOCOACH_URL": self.url,
            **dict.fromkeys(("LICHESS_URL", "CHESSCOM_URL"), f"http://127.0.0.1:{free_port()}"),
            **{
                name: os.environ[name]
                for name in ("STOCKFISH_PATH", "HOME", "PYTHONPATH")
                if name in os.environ
            },
        }
        self.callback(self.stop)

    def launch(self, name, command):
        with (self.folder / "log").open("a") as log:
            self.processes[name] = subprocess.Popen(
                command, env=self.environment, cwd=self.folder, stdout=log, stderr=log, start_new_session=True
            )

    def run(self, *command, **environment):
        return subprocess.run(
            command, env=self.environment | environment, cwd=self.folder, capture_output=True, text=True
        )

    def answers(self):
        assert all(process.poll() is None for process in self.processes.values()), self.log()
        with suppress(requests.RequestException):
            return requests.get(f"{self.url}/healthz", timeout=10).ok

    def log(self):
        return (self.folder / "log").read_text()

    def family(self):
        parents = [psutil.Process(one.pid) for one in self.processes.values() if one.poll() is None]
        return [member for parent in parents for member in (parent, *parent.children(recursive=True))]

    def engines(self):
        found = []
        for member in self.family():
            with suppress(psutil.Error):
                if "stockfish" in member.name() and not OTHER_QUEUES & set(member.parent().cmdline()):
                    found.append(member)
        return [engine for engine in found if not is_gone(engine)]

    def stop(self):
        family = self.family()
        for process in self.processes.values():
            process.terminate()
        for survivor in psutil.wait_procs(family, timeout=15)[1]:
            with suppress(psutil.Error):
                survivor.kill()
        self.processes.clear()


class Embedded(Stack):
    """Through `./run` itself, once that has set the checkout up."""

    def __enter__(self):
        self.start()
        return self

    def start(self):
        set_up = (ROOT / ".venv" / ".installed").exists()
        self.launch("site", [ROOT / "run" if set_up else "elocoach", "serve", "--workers", "2"])
        wait_for(self.answers, what="the site")

    def interrupt(self):
        """Ctrl-C goes to the terminal's whole foreground group. Returns the processes that outlive it."""
        family = self.family()
        os.killpg(self.processes["site"].pid, signal.SIGINT)
        assert self.processes.pop("site").wait() == 0
        with suppress(TimeoutError):
            wait_for(lambda: all(map(is_gone, family)))
        return [one for one in family if not is_gone(one)]

    def query(self, sql):
        with closing(sqlite3.connect(self.folder / "elocoach.sqlite3", timeout=60)) as database:
            return database.execute(sql).fetchall()


class Composed(Stack):
    """Each service's own command and environment from docker-compose.yml, with the servers on loopback."""

    def __enter__(self):
        self.postgres, self.redis = self.enter_context(Postgres()), self.enter_context(Redis())
        self.callback(self.stop)
        composed = {name: with_defaults(value) for name, value in SERVICES["web"]["environment"].items()}
        servers = {"DATABASE_URL": self.postgres.url, "REDIS_URL": self.redis.url}
        self.environment = composed | self.environment | servers
        for name in OWN_SERVICES:
            self.launch(name, [with_defaults(word) for word in SERVICES[name]["command"]])
            wait_for(self.answers, what="the site")
        return self

    def is_healthy(self, name):
        return self.run(*SERVICES[name]["healthcheck"]["test"][1:]).returncode == 0

    def query(self, sql):
        with psycopg.connect(self.postgres.url) as database:
            return database.execute(sql).fetchall()


def compose_command():
    if program := shutil.which("docker-compose"):
        return [program]
    if (
        shutil.which("docker")
        and subprocess.run(["docker", "compose", "version"], capture_output=True).returncode == 0
    ):
        return ["docker", "compose"]
    return None

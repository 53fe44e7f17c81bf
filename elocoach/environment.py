"""What the environment and the data folder say about this installation."""

import os
import secrets
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit
from urllib.request import getproxies

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured

MAIL_PORTS = {"smtp": 25, "smtp+tls": 587, "smtps": 465, "smtp+ssl": 465}


def choice(name: str, usual: str, *others: str) -> str:
    value = os.environ.get(name, "").strip().lower() or usual
    if value not in (usual, *others):
        raise ImproperlyConfigured(f"{name} is {value!r}. It can be: {', '.join((usual, *others))}.")
    return value


def number(name: str, usual: int, least: int = 1) -> int:
    value = os.environ.get(name, "").strip() or str(usual)
    if not (value.isdecimal() and int(value) >= least):
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be a whole number, {least} or more.")
    return int(value)


def web_address(name: str) -> SplitResult:
    value = os.environ.get(name, "").strip()
    with suppress(ValueError):
        url = urlsplit(value)
        if not value or (url.scheme in ("http", "https") and url.hostname):
            return url
    raise ImproperlyConfigured(f"{name} is {value!r}. It must start with http:// or https:// and a host.")


def data_folder() -> Path:
    folder = Path(os.environ.get("ELOCOACH_DATA") or platformdirs.user_data_dir("elocoach")).expanduser()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder.resolve()


def secret_key(folder: Path) -> str:
    """The key from the environment, or the one generated on first start."""
    if key := os.environ.get("ELOCOACH_SECRET_KEY"):
        return key
    path = folder / "secret_key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            # Linking fails if another process got there first, so all of them read one whole key.
            with suppress(FileExistsError):
                os.link(draft.name, path)
    return path.read_text().strip()


def database(folder: Path) -> dict[str, Any]:
    if url := os.environ.get("DATABASE_URL"):
        config = dict(dj_database_url.parse(url, conn_max_age=60, conn_health_checks=True))
    else:
        config = {"ENGINE": "django.db.backends.sqlite3", "NAME": folder / "elocoach.sqlite3"}
    if config["ENGINE"] == "django.db.backends.sqlite3":
        config["CONN_MAX_AGE"] = None
        config["OPTIONS"] = {
            # A deferred transaction that later writes fails at once when another process is writing.
            "transaction_mode": "IMMEDIATE",
            "timeout": 60,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; "
            f"PRAGMA journal_size_limit={32 * 2**20}",
        }
    return config


def mail() -> dict[str, Any]:
    """Django's mail settings for EMAIL_URL. Without one, mail goes nowhere: it can hold a reset link."""
    if not (value := os.environ.get("EMAIL_URL", "").strip()):
        return {"EMAIL_BACKEND": "django.core.mail.backends.dummy.EmailBackend"}
    url, port = _mail_server(value)
    tls_at_once = url.scheme in ("smtps", "smtp+ssl") or port == MAIL_PORTS["smtps"]
    password_leaves = bool(url.password) and url.hostname not in ("localhost", "127.0.0.1", "::1")
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": tls_at_once,
        "EMAIL_USE_TLS": not tls_at_once and (url.scheme == "smtp+tls" or password_leaves),
        "EMAIL_TIMEOUT": 20,
    }


def _mail_server(value: str) -> tuple[SplitResult, int]:
    """The address and its port. A refusal quotes none of it, since it holds a password."""
    try:
        url = urlsplit(value)
        if url.scheme not in MAIL_PORTS:
            cause = "It must start with one of " + ", ".join(f"{one}://" for one in MAIL_PORTS)
        elif url.path.strip("/") or url.query or url.fragment:
            cause = "Nothing may follow the host and port. In a password, write / ? # as %2F %3F %23"
        elif not url.hostname:
            cause = "It names no host"
        else:
            return url, url.port or MAIL_PORTS[url.scheme]
    except ValueError:
        cause = "Its host or port cannot be read"
    raise ImproperlyConfigured(f"EMAIL_URL is not understood. {cause}.")


def settle_proxies() -> None:
    """Put macOS's proxy settings into the environment. A forked process that asks the system can crash.

    urllib and requests ask only while no variable names a proxy or an exception.
    """
    if sys.platform == "darwin":
        for scheme, address in ({"no": "localhost,127.0.0.1"} | getproxies()).items():
            os.environ[f"{scheme}_proxy"] = address


def asset_folder(name: str) -> Path:
    """A wheel carries templates and static files inside the package; a checkout keeps them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name

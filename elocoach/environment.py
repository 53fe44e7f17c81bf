"""What the environment and the data folder say about this installation."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import dj_database_url
import platformdirs
from django.core.exceptions import ImproperlyConfigured


def choice(name: str, usual: str, *others: str) -> str:
    value = os.environ.get(name, "").strip().lower() or usual
    if value not in (usual, *others):
        raise ImproperlyConfigured(f"{name} is {value!r}. It can be: {', '.join((usual, *others))}.")
    return value


def number(name: str, usual: int) -> int:
    value = os.environ.get(name, "").strip() or str(usual)
    if not (value.isdecimal() and int(value)):
        raise ImproperlyConfigured(f"{name} is {value!r}. It must be a whole number above 0.")
    return int(value)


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
    """Django's mail settings for EMAIL_URL; without one, messages are printed in the server's log."""
    url = urlsplit(os.environ.get("EMAIL_URL", ""))
    if not url.hostname:
        return {"EMAIL_BACKEND": "django.core.mail.backends.console.EmailBackend"}
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or {"smtps": 465, "smtp+tls": 587}.get(url.scheme, 25),
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": url.scheme == "smtps",
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_TIMEOUT": 20,
    }


def asset_folder(name: str) -> Path:
    """A wheel carries templates and static files inside the package; a checkout keeps them beside it."""
    package = Path(__file__).resolve().parent
    return package / name if (package / name).is_dir() else package.parent / name
